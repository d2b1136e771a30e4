// Package evidence holds what rules and models say about an entity's events.
// Merging evidence commutes, so the order of the input never matters.
package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/valence-siem/valence/mlscore"
	"github.com/valence-siem/valence/rules"
)

// Evidence is one rule's matches, or one repeated finding of the technique
// network, over a stretch of time. Exactly one of Rule and Finding is set.
type Evidence struct {
	Key         string // the rule's id, or a digest of what the network scored
	Rule        *Label
	Finding     *mlscore.Finding
	Count       int64
	First, Last Millis
	Samples     []*Sample // the earliest few that differ, in time order; never changed in place
}

// A Label is the part of a rule that alerts show. Evidence carries it, so that
// an open episode survives the rule's removal.
type Label struct {
	Title      string
	Level      rules.Level
	Techniques []string
	Tactics    []string
	Authors    []string
	References []string
}

// LabelOf returns a rule's label.
func LabelOf(r *rules.Rule) *Label {
	return &Label{r.Title, r.Level, r.Techniques, r.Tactics, r.Authors, r.References}
}

// Notable reports whether the evidence would alone be worth an analyst's time.
func (e *Evidence) Notable() bool {
	if e.Rule != nil {
		return e.Rule.Level >= rules.Medium
	}
	return e.Finding.Threat >= 0.5
}

// maxFindings bounds a Set's model evidence. Rules are all kept.
const maxFindings = 16

// A Set holds evidence with distinct keys.
type Set []Evidence

// Add merges evidence into the set.
func (s *Set) Add(e Evidence) {
	if held := s.Find(e.Key); held != nil {
		held.Count += e.Count
		held.First, held.Last = min(held.First, e.First), max(held.Last, e.Last)
		held.Samples = mergeSamples(held.Samples, e.Samples)
		return
	}
	*s = append(*s, e)
	if e.Finding != nil {
		s.dropWeakestFinding()
	}
}

// Find returns the evidence with a key, or nil.
func (s Set) Find(key string) *Evidence {
	for i := range s {
		if s[i].Key == key {
			return &s[i]
		}
	}
	return nil
}

func (s *Set) dropWeakestFinding() {
	findings, weakest := 0, -1
	for i, e := range *s {
		if e.Finding == nil {
			continue
		}
		findings++
		if weakest < 0 || CompareFindings(e, (*s)[weakest]) > 0 {
			weakest = i
		}
	}
	if findings > maxFindings {
		*s = slices.Delete(*s, weakest, weakest+1)
	}
}

// CompareFindings orders model evidence, strongest first.
func CompareFindings(a, b Evidence) int {
	return cmp.Or(cmp.Compare(b.Finding.Threat, a.Finding.Threat), strings.Compare(a.Key, b.Key))
}

// InTimeOrder returns a copy of the set, ordered by first event.
func (s Set) InTimeOrder() Set {
	return slices.SortedFunc(slices.Values(s), func(a, b Evidence) int {
		return cmp.Or(cmp.Compare(a.First, b.First), strings.Compare(a.Key, b.Key))
	})
}

// Bytes estimates the memory that the set holds.
func (s Set) Bytes() int {
	const evidenceBytes = 128
	total := len(s) * evidenceBytes
	for _, e := range s {
		for _, sample := range e.Samples {
			total += sample.bytes()
		}
	}
	return total
}

// An Anomaly is the baseline's verdict on a window, pinned to the minute that did most to cause it.
type Anomaly struct {
	Window      Millis // the window's start
	First, Last Millis // the events of that minute
	Host        string
	Score       float32
	Why         []string
}
