package match

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/valence-siem/valence/rules"
)

// Blind says that a rule cannot be decided for a kind of event, because it
// needs fields that the kind never has.
type Blind struct {
	Rule    *rules.Rule
	Channel string
	Code    int
	Fields  []string
}

type blindKey struct {
	rule    *rules.Rule
	channel string
	code    int
}

// Blind lists the rules that could not see events which this matcher has met.
func (m *Matcher) Blind() []Blind {
	return slices.SortedFunc(maps.Values(m.blind), func(a, b Blind) int {
		return cmp.Or(cmp.Compare(a.Channel, b.Channel), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Rule.ID, b.Rule.ID))
	})
}

func (m *Matcher) noteBlind(p *plan, route routeKey) {
	channel := strings.ToLower(route.channel)
	for _, b := range p.blind {
		b.Channel, b.Code = route.channel, route.code
		m.blind[blindKey{b.Rule, channel, b.Code}] = b
	}
}
