package window

import (
	"slices"

	"github.com/valence-siem/valence/processor/evidence"
)

// An EntityReader receives one entity's panes in time order. It may keep them,
// and change them only through Series.Add.
type EntityReader interface {
	Add(*Pane)
	Finish()
}

// Read gives each entity's panes to a reader of its own, once all are added. A
// host's domain suffix is folded away unless the input has its name under two
// domains. A store can be read many times.
func (s *Store) Read(open func(evidence.Entity) EntityReader) error {
	var group evidence.Entity
	var order []EntityReader
	readers := map[evidence.Entity]EntityReader{}
	finishGroup := func() {
		for _, reader := range order {
			reader.Finish()
		}
		order = order[:0]
		clear(readers)
	}
	var entity evidence.Entity
	var reader EntityReader
	err := s.each(func(p *Pane) {
		if p.Entity != entity {
			entity, reader = p.Entity, readers[p.Entity]
		}
		if reader == nil {
			if short, _ := p.Entity.Split(); short != group {
				finishGroup()
				group = short
			}
			reader = open(p.Entity)
			readers[p.Entity], order = reader, append(order, reader)
		}
		reader.Add(p)
	})
	finishGroup()
	return err
}

// Windows visits every window that holds an event, by entity and time. A window
// is valid only during the call.
func (s *Store) Windows(shape Shape, visit func(Window)) error {
	return s.Read(func(evidence.Entity) EntityReader {
		return &slider{shape: shape, visit: visit, next: evidence.Beginning}
	})
}

type slider struct {
	shape Shape
	visit func(Window)
	panes Series
	next  evidence.Millis
}

func (s *slider) Add(p *Pane) {
	s.advance(s.shape.FirstHolding(p.Start))
	s.panes.Add(p)
}

func (s *slider) Finish() { s.advance(evidence.End) }

func (s *slider) advance(before evidence.Millis) {
	for w := range s.panes.Windows(s.shape, s.next, before) {
		s.visit(w)
	}
	s.next = before
	s.panes = slices.Delete(s.panes, 0, s.panes.From(before))
}
