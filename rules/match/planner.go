package match

import (
	"slices"
	"sync"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/rules/lang"
)

// A planner makes the plans of one view. Tests of EventID and Provider_Name have
// the same answer for all the events of a route, so they are answered before
// planning, which removes most rules. Routes with the same answers share a plan.
type planner struct {
	set       *Set
	view      *mappings.View
	selectors []selector

	mu    sync.Mutex
	plans map[string]func() *plan // by the answers, a byte each
}

// A selector is a header field with the tests that rules make of it.
type selector struct {
	read   lang.Reader
	tests  []*lang.Node
	passes []func(string) bool
}

// A reading is a field's value in one event.
type reading struct {
	text    string
	present bool
}

func newPlanner(set *Set, view *mappings.View) *planner {
	p := &planner{set: set, view: view, plans: map[string]func() *plan{}}
	for _, field := range []string{"EventID", "Provider_Name"} {
		s := selector{read: view.Reader(field)}
		for _, rule := range set.bySource[view.Source] {
			for part := range set.conditions[rule].All() {
				if subject := part.Subject(); subject != nil && subject.Op == lang.Field && subject.Name == field {
					s.tests, s.passes = append(s.tests, part), append(s.passes, part.Predicate())
				}
			}
		}
		if len(s.tests) > 0 {
			p.selectors = append(p.selectors, s)
		}
	}
	return p
}

// planFor takes a reading of each selector.
func (p *planner) planFor(readings []reading) *plan {
	var answers []byte
	for i, s := range p.selectors {
		for _, passes := range s.passes {
			answer := byte(0)
			if readings[i].present && passes(readings[i].text) {
				answer = 1
			}
			answers = append(answers, answer)
		}
	}
	p.mu.Lock()
	build := p.plans[string(answers)]
	if build == nil {
		build = sync.OnceValue(func() *plan { return p.build(answers) })
		p.plans[string(answers)] = build
	}
	p.mu.Unlock()
	return build()
}

func (p *planner) build(answers []byte) *plan {
	known := make(map[*lang.Node]bool, len(answers))
	for _, s := range p.selectors {
		for _, test := range s.tests {
			known[test], answers = answers[0] == 1, answers[1:]
		}
	}
	lacks := remembering(p.view.Lacks)
	b := newBuilder(p.set, p.view)
	for _, rule := range p.set.bySource[p.view.Source] {
		whole := p.set.conditions[rule].Given(known)
		if whole.Op == lang.False {
			continue
		}
		if visible := p.set.conditions[rule].Without(lacks).Given(known); visible.Op != lang.False {
			b.addRule(rule, visible)
		} else {
			lacking := slices.DeleteFunc(whole.Fields(), func(field string) bool { return !lacks(field) })
			b.plan.blind = append(b.plan.blind, Blind{Rule: p.set.rules[rule], Fields: lacking})
		}
	}
	return b.finish()
}

func remembering(ask func(string) bool) func(string) bool {
	answers := map[string]bool{}
	return func(question string) bool {
		answer, known := answers[question]
		if !known {
			answer = ask(question)
			answers[question] = answer
		}
		return answer
	}
}
