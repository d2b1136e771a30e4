package correlate

import (
	"fmt"
	"slices"
	"time"

	"github.com/valence-siem/valence/rules"
)

// A Crossing is a correlation that must see the events of all entities, compiled apart from the other rules.
type Crossing struct {
	Rule *rules.Rule
	Set  *Set // in which only Rule makes matches
	// Fingerprint changes with all that decides the firings.
	Fingerprint string
	// Reach is how far from a firing its events, and those of the firing before it, can be.
	Reach time.Duration
	// Delay is how long after its time a firing may be decided.
	Delay time.Duration
}

// StepsID is the id of the relayed rules that match the correlation's events.
func (c *Crossing) StepsID() string { return "step-" + c.Fingerprint }

// Split compiles rules for a reader that sees only some entities. In its set, relayed
// rules take the place of each correlation that crosses entities, or reads one that does.
// The rules must be such as Compile accepts.
func Split(all []*rules.Rule) (*Set, []*Crossing, error) {
	var local []*rules.Rule
	var crossing []*Crossing
	for _, rule := range all {
		switch {
		case !crosses(rule):
			local = append(local, rule)
		case !rule.Silent:
			c, err := newCrossing(rule)
			if err != nil {
				return nil, nil, err
			}
			local, crossing = append(local, c.relays()...), append(crossing, c)
		}
	}
	set, err := Compile(local)
	return set, crossing, err
}

func crosses(rule *rules.Rule) bool {
	c := rule.Correlation
	return c != nil && (!c.ByEntity || slices.ContainsFunc(c.Steps, func(s rules.Step) bool { return crosses(s.Rule) }))
}

func newCrossing(rule *rules.Rule) (*Crossing, error) {
	set, err := Compile([]*rules.Rule{rule})
	if err != nil {
		return nil, err
	}
	c := &Crossing{Rule: rule, Set: set}
	for id, p := range set.plans {
		c.Reach = max(c.Reach, 2*time.Duration(p.lead())*time.Millisecond)
		if len(p.parents) == 0 {
			c.Fingerprint, c.Delay = fmt.Sprintf("%016x", id), time.Duration(set.Delay(id))*time.Millisecond
		}
	}
	return c, nil
}

// relays share an id, so an event that matches several is stored once.
func (c *Crossing) relays() (relays []*rules.Rule) {
	for step := range c.Set.readers {
		relay := *step
		relay.ID, relay.Title, relay.Description = c.StepsID(), "Step of "+c.Rule.ID, ""
		relay.Level, relay.Techniques, relay.Tactics = rules.Informational, nil, nil
		relay.Silent, relay.Relayed = false, true
		relays = append(relays, &relay)
	}
	return relays
}
