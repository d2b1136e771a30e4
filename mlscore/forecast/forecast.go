// Package forecast compares a set of techniques with those that ATT&CK records
// for its groups, and says which techniques are likeliest to go with them.
package forecast

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/valence-siem/valence/mappings/attack"
)

// A Resemblance is a likeness of techniques. It is no attribution: most techniques are common property.
type Resemblance struct {
	GroupID, Name string
	Similarity    float64  // from 0 to 1
	Shared        []string // technique ids
}

// A Prediction is a technique not yet seen.
type Prediction struct {
	Technique string
	Share     float64 // of the groups that resemble the set, by weight, that use it
}

// A Model holds groups as sets of top-level techniques: logs seldom settle a sub-technique.
type Model struct {
	groups []profile
	rarity map[string]float64 // by technique: high where few groups use it
}

type profile struct {
	id, name   string
	techniques []string // sorted
	length     float64
}

// sharpness is the power of its similarity by which a group votes.
const sharpness = 3

var builtin = sync.OnceValue(func() *Model { return Fit(attack.Groups()) })

// Builtin is the model of all ATT&CK's groups.
func Builtin() *Model { return builtin() }

// Fit makes a model of some groups.
func Fit(groups []attack.Group) *Model {
	m := &Model{rarity: map[string]float64{}}
	for _, g := range groups {
		m.groups = append(m.groups, profile{id: g.ID, name: g.Name, techniques: Parents(g.Techniques)})
		for _, id := range m.groups[len(m.groups)-1].techniques {
			m.rarity[id]++
		}
	}
	for id, users := range m.rarity {
		m.rarity[id] = math.Log(1 + float64(len(groups))/users)
	}
	for i := range m.groups {
		m.groups[i].length = m.length(m.groups[i].techniques)
	}
	return m
}

// Parents returns the distinct top-level techniques, sorted.
func Parents(techniques []string) []string {
	var parents []string
	for _, id := range techniques {
		if technique, ok := attack.Lookup(id); ok {
			parents = append(parents, technique.Parent())
		}
	}
	slices.Sort(parents)
	return slices.Compact(parents)
}

func (m *Model) length(techniques []string) float64 {
	sum := 0.0
	for _, id := range techniques {
		sum += m.rarity[id]
	}
	return math.Sqrt(sum)
}

// compare is the cosine of two sets, each technique weighed by its rarity.
func (m *Model) compare(seen []string, g *profile) Resemblance {
	r := Resemblance{GroupID: g.id, Name: g.name}
	for _, id := range seen {
		if _, uses := slices.BinarySearch(g.techniques, id); uses {
			r.Shared, r.Similarity = append(r.Shared, id), r.Similarity+m.rarity[id]
		}
	}
	if r.Similarity > 0 {
		r.Similarity /= m.length(seen) * g.length
	}
	return r
}

// Resembling returns the groups most like the techniques, of those that share at least two.
func (m *Model) Resembling(techniques []string, most int) []Resemblance {
	seen := Parents(techniques)
	var all []Resemblance
	for i := range m.groups {
		if r := m.compare(seen, &m.groups[i]); len(r.Shared) >= 2 {
			all = append(all, r)
		}
	}
	slices.SortStableFunc(all, func(a, b Resemblance) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return all[:min(len(all), most)]
}

// Next returns the unseen techniques that resembling groups use most. It leaves
// out what an intruder does before reaching a site, which cannot come next.
func (m *Model) Next(techniques []string, most int) []Prediction {
	seen, votes, total := Parents(techniques), map[string]float64{}, 0.0
	for i := range m.groups {
		weight := math.Pow(m.compare(seen, &m.groups[i]).Similarity, sharpness)
		if weight == 0 {
			continue
		}
		total += weight
		for _, id := range m.groups[i].techniques {
			votes[id] += weight
		}
	}
	var all []Prediction
	for id, vote := range votes {
		if !slices.Contains(seen, id) && CanFollow(id) {
			all = append(all, Prediction{id, vote / total})
		}
	}
	slices.SortFunc(all, func(a, b Prediction) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Technique, b.Technique))
	})
	return all[:min(len(all), most)]
}

// CanFollow reports whether a technique has a use once an intruder is inside.
func CanFollow(id string) bool {
	technique, _ := attack.Lookup(id)
	return slices.ContainsFunc(technique.Tactics, func(tactic string) bool {
		return tactic != "reconnaissance" && tactic != "resource-development" && tactic != "initial-access"
	})
}
