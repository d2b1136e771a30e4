package match

import (
	"strings"

	"github.com/valence-siem/valence/mappings"
)

// maxRouteBytes bounds the routes kept, since a log can invent headers without end.
const (
	maxRouteBytes = 2 << 20
	routeOverhead = 400
)

// A route leads the events with one header to their plans.
type route struct {
	key  routeKey
	legs []leg
}

type routeKey struct {
	family            mappings.Family
	code              int
	channel, provider string
}

// A leg is one view's part of a route.
type leg struct {
	planner  *planner
	plan     *plan
	readings []reading // of the planner's selectors, for which plan was chosen
}

type router struct {
	set    *Set
	recent [256]*route // spares most events the map's hashing
	routes map[routeKey]*route
	bytes  int
}

func (r *router) routeOf(h *mappings.Header) *route {
	key := routeKey{h.Family, h.Code, h.Channel, h.Provider}
	recent := &r.recent[uint8(h.Code+31*len(h.Channel))]
	if *recent == nil || (*recent).key != key {
		if *recent = r.routes[key]; *recent == nil {
			*recent = r.add(key, h)
		}
	}
	return *recent
}

func (r *router) add(key routeKey, h *mappings.Header) *route {
	if r.bytes > maxRouteBytes {
		clear(r.routes)
		clear(r.recent[:])
		r.bytes = 0
	}
	key.channel, key.provider = strings.Clone(key.channel), strings.Clone(key.provider)
	added := &route{key: key}
	for _, view := range mappings.Views(h) {
		if p := r.set.plannerOf(view); p != nil {
			added.legs = append(added.legs, leg{planner: p, readings: make([]reading, len(p.selectors))})
		}
	}
	r.routes[key] = added
	r.bytes += routeOverhead + len(key.channel) + len(key.provider)
	return added
}

// choosePlan reports whether the plan changed. It reads the selectors of every
// event, because a few events have an EventID of their own among their data.
func (l *leg) choosePlan(e *mappings.Event) bool {
	changed := l.plan == nil
	for i := range l.readings {
		if text, present := l.planner.selectors[i].read(e); l.readings[i] != (reading{text, present}) {
			l.readings[i], changed = reading{strings.Clone(text), present}, true
		}
	}
	if changed {
		l.plan = l.planner.planFor(l.readings)
	}
	return changed
}
