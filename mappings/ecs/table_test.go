package ecs

import (
	"slices"
	"testing"

	"github.com/valence-siem/valence/mappings"
)

func TestNoEventHasTwoRowsForOneECSField(t *testing.T) {
	for _, family := range []mappings.Family{mappings.Windows, mappings.Zeek} {
		for _, g := range groupsOf(family) {
			for _, code := range slices.Concat(g.codes, []int{0}) {
				requireDistinctRows(t, &mappings.Header{Family: family, Channel: g.channel, Code: code})
			}
		}
	}
}

func requireDistinctRows(t *testing.T, h *mappings.Header) {
	types, seen := Fields(), map[string]bool{}
	for _, g := range groupsOf(h.Family) {
		if !g.appliesTo(h) {
			continue
		}
		for _, r := range g.rows {
			if seen[r.ecs] || types[r.ecs] != r.conversion.fieldType {
				t.Errorf("%s %d: %s is set twice, or has two types", h.Channel, h.Code, r.ecs)
			}
			seen[r.ecs] = true
		}
	}
}
