package live

import (
	"maps"
	"slices"
	"time"

	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/timeline"
	"github.com/valence-siem/valence/processor/window"
)

// A track is a timeline that is being kept current. Its exported fields are saved.
type track struct {
	*timeline.Timeline
	Domain string // the suffix that is folded away from its entity's name
	// Reached is the earliest minute of each of the last two rounds. The earlier
	// is the entity's clock, which one wrong stamp therefore cannot move.
	Reached   [2]evidence.Millis
	Offered   evidence.Millis      // the windows that start before this were offered to the baseline
	Published map[string]published // its open alerts in the sink, by id
	// Fired is the firings in its panes, by match id, which a late event can withdraw.
	Fired map[string]evidence.Evidence
	Delay evidence.Millis // how much longer its panes stay open, for correlations that wait

	id           uint64
	heardAt      time.Time
	closed       []*alert.Episode // final, and not yet published so
	finished     bool
	changedPanes map[evidence.Millis]struct{} // since the last checkpoint
}

func (t *track) clock() evidence.Millis { return min(t.Reached[0], t.Reached[1]) }

func (t *track) paneChanged(minute evidence.Millis) {
	if t.changedPanes == nil {
		t.changedPanes = map[evidence.Millis]struct{}{}
	}
	t.changedPanes[minute] = struct{}{}
}

// tracks holds every entity's tracks. An entity has a second only when events
// come too late for its first: they then make episodes of their own.
type tracks struct {
	shape    window.Shape
	byEntity map[evidence.Entity][]*track // oldest first
	nextID   uint64
	stale    map[*track]struct{} // whose alerts may have changed
	unsaved  map[*track]struct{}
}

func newTracks(shape window.Shape) *tracks {
	return &tracks{
		shape: shape, byEntity: map[evidence.Entity][]*track{},
		stale: map[*track]struct{}{}, unsaved: map[*track]struct{}{},
	}
}

// add takes a round's panes, in time order, and returns the tracks that got any.
func (ts *tracks) add(panes []*window.Pane, now time.Time, report *reporter) []*track {
	touched := map[*track]struct{}{}
	for _, p := range panes {
		t, late := ts.trackFor(p)
		if late {
			report.late(p)
		}
		if _, again := touched[t]; !again {
			touched[t], ts.unsaved[t] = struct{}{}, struct{}{}
			t.Reached, t.heardAt = [2]evidence.Millis{t.Reached[1], p.Start}, now
		}
		if len(p.Evidence) > 0 {
			ts.stale[t] = struct{}{}
		}
		t.paneChanged(p.Start)
		t.Add(p)
	}
	return slices.Collect(maps.Keys(touched))
}

// trackFor folds the pane's entity and finds its track. The first domain seen
// keeps a short name; a host of that name in another domain keeps its suffix.
func (ts *tracks) trackFor(p *window.Pane) (t *track, late bool) {
	short, domain := p.Entity.Split()
	owners := ts.byEntity[short]
	if domain == "" || len(owners) == 0 || owners[0].Domain == "" || owners[0].Domain == domain {
		p.Entity = short
	}
	held := ts.byEntity[p.Entity]
	i := slices.IndexFunc(held, func(t *track) bool { return t.Accepts(p.Start) })
	if i < 0 {
		i, ts.nextID = len(held), ts.nextID+1
		held = append(held, &track{
			Timeline: timeline.New(p.Entity, ts.shape), id: ts.nextID,
			Reached: [2]evidence.Millis{p.Start, p.Start}, Offered: evidence.Beginning,
		})
		ts.byEntity[p.Entity] = held
	}
	if held[0].Domain == "" {
		held[0].Domain = domain
	}
	return held[i], i > 0
}

func (ts *tracks) all() []*track {
	var all []*track
	for _, held := range ts.byEntity {
		all = append(all, held...)
	}
	return all
}

func (ts *tracks) remove(t *track) {
	ts.byEntity[t.Entity] = slices.DeleteFunc(ts.byEntity[t.Entity], func(other *track) bool { return other == t })
	if len(ts.byEntity[t.Entity]) == 0 {
		delete(ts.byEntity, t.Entity)
	}
	t.finished = true
	ts.stale[t], ts.unsaved[t] = struct{}{}, struct{}{}
}

func (ts *tracks) takeStale() []*track {
	stale := slices.Collect(maps.Keys(ts.stale))
	maps.Copy(ts.unsaved, ts.stale)
	clear(ts.stale)
	return stale
}
