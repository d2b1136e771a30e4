package window

import (
	"slices"
	"strings"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/evidence"
)

// A Collector finds each event's pane. Each goroutine has its own; the zero value is ready.
type Collector struct {
	// Keyed by the name as written, so that only a source's first event pays for folding it.
	sources [mappings.Zeek + 1]map[string]*source
	last    *source
	strays  map[Key]*slot // those begun after a later one of their source, by written name
	panes   []*Pane
	changed []*slot // since they were weighed
	bytes   int
}

// A source is one spelling of an entity.
type source struct {
	written, entity evidence.Entity
	last            *slot
	start           evidence.Millis // of last
	// In time order, so that a log in order needs no index of minutes:
	starts []evidence.Millis
	slots  []*slot
}

type slot struct {
	bytes   int
	changed bool
	pane    Pane
}

// PaneFor returns the pane of an event's entity and minute, with the event counted.
func (c *Collector) PaneFor(e *mappings.Event) *Pane {
	at, written := evidence.At(e.Time), evidence.Entity{Family: e.Family, Name: evidence.WrittenName(e)}
	if c.last == nil || c.last.written != written {
		c.last = c.sourceOf(written)
	}
	pane := c.paneOf(c.last, at)
	pane.Count(at)
	return pane
}

// PaneOfResponder returns the pane of a connection's other end, with nothing counted.
func (c *Collector) PaneOfResponder(e *mappings.Event) *Pane {
	return c.paneOf(c.sourceOf(evidence.Entity{Family: e.Family, Name: e.Text("id.resp_h")}), evidence.At(e.Time))
}

func (c *Collector) sourceOf(written evidence.Entity) *source {
	const sourceBytes = 160
	if found := c.sources[written.Family][written.Name]; found != nil {
		return found
	}
	if c.sources[written.Family] == nil {
		c.sources[written.Family] = map[string]*source{}
	}
	written.Name = strings.Clone(written.Name)
	added := &source{written: written, entity: evidence.NewEntity(written.Family, written.Name)}
	c.sources[written.Family][written.Name] = added
	c.bytes += sourceBytes + len(written.Name)
	return added
}

func (c *Collector) paneOf(from *source, at evidence.Millis) *Pane {
	if start := at.Floor(evidence.Minute); from.last == nil || from.start != start {
		from.last, from.start = c.find(from, start), start
	}
	s := from.last
	if !s.changed {
		s.changed, c.changed = true, append(c.changed, s)
	}
	return &s.pane
}

func (c *Collector) find(from *source, start evidence.Millis) *slot {
	if n := len(from.starts); n == 0 || start > from.starts[n-1] {
		from.starts, from.slots = append(from.starts, start), append(from.slots, c.begin(from, start))
		return from.slots[n]
	}
	if i, found := slices.BinarySearch(from.starts, start); found {
		return from.slots[i]
	}
	key := Key{from.written, start}
	if c.strays[key] == nil {
		if c.strays == nil {
			c.strays = map[Key]*slot{}
		}
		c.strays[key] = c.begin(from, start)
	}
	return c.strays[key]
}

func (c *Collector) begin(from *source, start evidence.Millis) *slot {
	added := &slot{pane: Pane{Key: Key{from.entity, start}, Host: from.entity.Name}}
	const slotBytes = 96 // with its entries in the lists
	c.panes, c.bytes = append(c.panes, &added.pane), c.bytes+slotBytes
	return added
}

// Len is the number of panes held.
func (c *Collector) Len() int { return len(c.panes) }

// Bytes estimates the memory held. It visits the panes that were asked for since the last call.
func (c *Collector) Bytes() int {
	for _, s := range c.changed {
		before := s.bytes
		s.bytes, s.changed = s.pane.Bytes(), false
		c.bytes += s.bytes - before
	}
	c.changed = c.changed[:0]
	return c.bytes
}

// Take hands over the panes, in no order, and empties the collector. Two may share a key.
func (c *Collector) Take() []*Pane {
	panes := c.panes
	for _, p := range panes {
		p.Features.Compact()
	}
	*c = Collector{}
	return panes
}
