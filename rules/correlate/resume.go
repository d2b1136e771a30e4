package correlate

import (
	"slices"

	"github.com/valence-siem/valence/rules"
)

// Span is a correlation's, in milliseconds.
func (s *Set) Span(correlation uint64) int64 { return s.plans[correlation].span }

// Lead is how many milliseconds before a time a correlation must be judged
// from, for it and those that read it to fire as before from that time on.
// Judging reads one span further back.
func (s *Set) Lead(correlation uint64) int64 { return s.plans[correlation].lead() }

func (p *plan) lead() (lead int64) {
	for _, reader := range p.parents {
		lead = max(lead, reader.plan.lead()+reader.plan.span)
	}
	return lead + p.span
}

// Crossing lists the rules that have a correlation whose groups cross entities.
func (s *Set) Crossing() (crossing []*rules.Rule) {
	for _, p := range s.plans {
		if !p.ByEntity && !slices.Contains(crossing, p.owner) {
			crossing = append(crossing, p.owner)
		}
	}
	return crossing
}
