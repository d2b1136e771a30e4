package window

import (
	"strings"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/evidence"
)

// A Collector finds each event's pane. Each goroutine has its own; the zero value is ready.
type Collector struct {
	// Keyed by the name as written, so that only a pane's first event pays for folding it.
	slots map[Key]*slot
	last  *slot
}

type slot struct {
	written Key
	pane    *Pane
}

// PaneFor returns the pane of an event's entity and minute, with the event counted.
func (c *Collector) PaneFor(e *mappings.Event) *Pane {
	at := evidence.At(e.Time)
	written := Key{evidence.Entity{Family: e.Family, Name: evidence.WrittenName(e)}, at.Floor(evidence.Minute)}
	if c.last == nil || c.last.written != written {
		c.last = c.find(written)
	}
	c.last.pane.Count(at)
	return c.last.pane
}

// PaneOfResponder returns the pane of a connection's other end, with nothing counted.
func (c *Collector) PaneOfResponder(e *mappings.Event) *Pane {
	return c.find(Key{evidence.Entity{Family: e.Family, Name: e.Text("id.resp_h")}, evidence.At(e.Time).Floor(evidence.Minute)}).pane
}

func (c *Collector) find(written Key) *slot {
	if found := c.slots[written]; found != nil {
		return found
	}
	if c.slots == nil {
		c.slots = map[Key]*slot{}
	}
	written.Entity.Name = strings.Clone(written.Entity.Name)
	entity := evidence.NewEntity(written.Entity.Family, written.Entity.Name)
	added := &slot{written, &Pane{Key: Key{entity, written.Start}, Host: entity.Name}}
	c.slots[written] = added
	return added
}

// Len is the number of panes held.
func (c *Collector) Len() int { return len(c.slots) }

// Bytes estimates the memory held. It visits every pane.
func (c *Collector) Bytes() int {
	total := 0
	for written, s := range c.slots {
		total += len(written.Entity.Name) + s.pane.Bytes()
	}
	return total
}

// Take hands over the panes, in no order, and empties the collector. Two may share a key.
func (c *Collector) Take() []*Pane {
	panes := make([]*Pane, 0, len(c.slots))
	for _, s := range c.slots {
		s.pane.Features.Compact()
		panes = append(panes, s.pane)
	}
	*c = Collector{}
	return panes
}
