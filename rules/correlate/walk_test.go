package correlate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/valence-siem/valence/mappings"
)

// byDefinition looks at the whole span before each event, in events that are in time order.
func byDefinition(all []*mappings.Event, span time.Duration, holds func([]*mappings.Event) bool) (fired []time.Time) {
	for _, e := range all {
		within := slices.DeleteFunc(slices.Clone(all), func(o *mappings.Event) bool { return o.Time.After(e.Time) || e.Time.Sub(o.Time) > span })
		if (fired == nil || e.Time.Sub(fired[len(fired)-1]) > span) && holds(within) {
			fired = append(fired, e.Time)
		}
	}
	return fired
}

func TestSlidingSpansAgreeWithTheirDefinition(t *testing.T) {
	const anyEvent = "steps: [{when: EventID > 0}], "
	for rule, holds := range map[string]func([]*mappings.Event) bool{
		anyEvent + "type: count, condition: 6": func(span []*mappings.Event) bool { return len(span) >= 6 },
		anyEvent + "type: sum, field: N, condition: 30": func(span []*mappings.Event) bool {
			sum := 0
			for _, e := range span {
				n, _ := strconv.Atoi(e.Text("N"))
				sum += n
			}
			return sum >= 30
		},
		"type: ordered, steps: [{when: EventID == 1}, {when: EventID == 2}, {when: EventID == 3}]": func(span []*mappings.Event) bool {
			next := 1
			for _, e := range span {
				if e.Code == next {
					next++
				}
			}
			return next > 3
		},
	} {
		set := compile(t, ruleText("r", "within: 90s, "+rule))
		for seed := range uint64(20) {
			rng := rand.New(rand.NewPCG(seed, 0))
			var script []string
			for _, second := range rng.Perm(4000)[:200] {
				script = append(script, fmt.Sprintf("%ds #%d N=%d", second, 1+rng.IntN(3), rng.IntN(10)))
			}
			all := events(strings.Join(script, ";"))
			var got []time.Time
			for _, f := range set.Run(all) {
				got = append(got, f.Event.Time)
			}
			slices.SortFunc(all, func(a, b *mappings.Event) int { return a.Time.Compare(b.Time) })
			if want := byDefinition(all, 90*time.Second, holds); want == nil || !slices.Equal(got, want) {
				t.Fatalf("%s, seed %d:\ngot  %v\nwant %v", rule, seed, got, want)
			}
		}
	}
}
