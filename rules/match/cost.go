package match

import (
	"time"

	"github.com/valence-siem/valence/rules"
)

// timedEvery is how many events pass for each one that is timed. It is prime, so as not to keep step with a log.
const timedEvery = 251

// A meter estimates from a sample of events what each rule costs.
type meter struct {
	events int
	spent  map[int32]time.Duration // by index in the Set; nil when nothing is measured
}

func (m *meter) due() bool {
	m.events++
	return m.spent != nil && m.events%timedEvery == 0
}

func (v *evaluation) appendTimed(indexes []int32) []int32 {
	for _, candidate := range v.candidates {
		rule, began := &v.plan.rules[candidate], time.Now()
		if v.holds(&rule.condition) {
			indexes = append(indexes, rule.index)
		}
		v.meter.spent[rule.index] += timedEvery * time.Since(began)
	}
	return indexes
}

// TakeCosts returns an estimate of the time spent on each rule's condition since the last call.
// The first call starts the measuring. The search for literals, which rules share, is left out.
func (m *Matcher) TakeCosts() map[*rules.Rule]time.Duration {
	costs := map[*rules.Rule]time.Duration{}
	for index, spent := range m.evaluation.meter.spent {
		costs[m.router.set.rules[index]] = spent
	}
	m.evaluation.meter.spent = map[int32]time.Duration{}
	return costs
}
