package rules

import (
	"slices"

	"github.com/valence-siem/valence/mappings/attack"
)

// SetThreat labels the rule, each label once. It passes over names that are no
// tactic's, and a rule left with none has the tactics of its techniques.
func (r *Rule) SetThreat(techniques []attack.Technique, tacticNames []string) {
	var implied []string
	r.Techniques, r.Tactics = nil, nil
	for _, technique := range techniques {
		r.Techniques, implied = appendNew(r.Techniques, technique.ID), appendNew(implied, technique.Tactics...)
	}
	for _, name := range tacticNames {
		r.Tactics = appendNew(r.Tactics, attack.TacticsFor(name, r.Techniques)...)
	}
	if r.Tactics == nil {
		r.Tactics = implied
	}
}

func appendNew(list []string, values ...string) []string {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}
