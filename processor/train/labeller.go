package train

import (
	"cmp"
	"slices"
	"strings"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mlscore/text"
	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/match"
)

// A verdict is what a labeller knows of one event.
type verdict uint8

const (
	routine verdict = iota
	hostile
	doubtful // left out of training
)

// A labeller judges events on one goroutine, and names an attack's techniques.
type labeller func(e *mappings.Event, c text.Command) (verdict, []string)

// scriptProgram stands for script blocks in a label's program column.
const scriptProgram = "(script)"

// byLabels takes whatever no label covers for routine.
func byLabels(labels []label) labeller {
	byHost := map[string][]label{}
	for _, l := range labels {
		byHost[l.host] = append(byHost[l.host], l)
	}
	return func(e *mappings.Event, c text.Command) (verdict, []string) {
		program := cmp.Or(c.Program(), scriptProgram)
		v := routine
		var techniques []string
		for _, host := range [...]string{foldHost(e.Host), ""} {
			for _, l := range byHost[host] {
				if !e.Time.Before(l.start) && !e.Time.After(l.end) && (l.program == "" || strings.EqualFold(l.program, program)) {
					v, techniques = hostile, append(techniques, l.techniques...)
				}
			}
		}
		return v, techniques
	}
}

// byRules trusts matches of medium level and above. A lower one is as often an
// administrator as an intruder.
func byRules(m *match.Matcher) labeller {
	return func(e *mappings.Event, _ text.Command) (verdict, []string) {
		v := routine
		var techniques []string
		for _, rule := range m.Match(e) {
			if rule.Level >= rules.Medium {
				v, techniques = hostile, append(techniques, rule.Techniques...)
			} else if v == routine {
				v = doubtful
			}
		}
		return v, techniques
	}
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
