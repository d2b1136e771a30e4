package window

import (
	"cmp"
	"errors"
	"sync"

	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/spill"
)

// A Store holds all the panes of a scan, in memory or in sorted files, and
// gives them back by entity and time. Panes may be added and spilled concurrently.
type Store struct {
	mu      sync.Mutex
	held    shelf
	runs    []*spill.Run
	domains map[evidence.Entity]string // each short name's one domain, or ambiguous
	folded  bool
}

// ambiguous marks a short name that was seen under two domains. No domain is written so.
const ambiguous = "\x00"

// Add keeps panes in memory.
func (s *Store) Add(panes []*Pane) { s.add(shelve(panes)) }

// AddFrom empties a collector into memory.
func (s *Store) AddFrom(c *Collector) { s.add(c.takeShelf()) }

// Spill writes panes to a private temporary file.
func (s *Store) Spill(panes []*Pane) error { return s.spill(shelve(panes)) }

// SpillFrom empties a collector into such a file.
func (s *Store) SpillFrom(c *Collector) error { return s.spill(c.takeShelf()) }

func (s *Store) add(added shelf) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteDomains(added)
	if len(s.held) == 0 {
		s.held = added
		return
	}
	for short, entries := range added {
		s.held.add(short, entries)
	}
}

func (s *Store) spill(added shelf) error {
	run, err := spill.Write(added.sorted(), (*entry).appendRecord)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteDomains(added)
	s.runs = append(s.runs, run)
	return nil
}

func (s *Store) noteDomains(added shelf) {
	if s.domains == nil {
		s.domains = map[evidence.Entity]string{}
	}
	for short, entries := range added {
		for _, e := range entries {
			if e.pane == nil || e.pane.Entity == short {
				continue
			}
			_, domain := e.pane.Entity.Split()
			if known, seen := s.domains[short]; seen && known != domain {
				domain = ambiguous
			}
			s.domains[short] = domain
		}
	}
}

// each visits every entry under its folded key. The entries of one short name come together, in time order.
func (s *Store) each(visit func(Key, entry) error) error {
	if len(s.runs) == 0 {
		return s.eachHeld(visit)
	}
	if len(s.held) > 0 {
		if err := s.spill(s.held); err != nil {
			return err
		}
		s.held = nil
	}
	return spill.Merge(s.runs, (*spilled).parse, (*spilled).compare, func(p *spilled) error {
		return visit(Key{s.fold(p.Entity, p.short), p.Start}, entry{packed: p.record})
	})
}

func (s *Store) eachHeld(visit func(Key, entry) error) error {
	if err := s.foldHeld(); err != nil {
		return err
	}
	for _, short := range s.held.names() {
		for _, e := range s.held[short] {
			key := Key{short, e.start}
			if e.pane != nil && s.domains[short] == ambiguous {
				key = e.pane.Key
			}
			if err := visit(key, e); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) foldHeld() (err error) {
	if s.folded {
		return nil
	}
	s.folded = true
	for short, entries := range s.held {
		for _, e := range entries {
			if e.pane != nil {
				e.pane.Entity = s.fold(e.pane.Entity, short)
			}
		}
		if s.held[short], err = mergeRepeats(entries); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) fold(entity, short evidence.Entity) evidence.Entity {
	if entity != short && s.domains[short] != ambiguous {
		return short
	}
	return entity
}

// Close removes the temporary files.
func (s *Store) Close() error {
	var errs []error
	for _, r := range s.runs {
		errs = append(errs, r.Close())
	}
	return errors.Join(errs...)
}

// spilled is a pane on its way back from disk, of which only the key has been read.
type spilled struct {
	Key
	short  evidence.Entity
	record []byte
}

func (p *spilled) parse(record []byte) error {
	before := p.Entity
	if part, _ := cutPart(record); !p.Key.parse(part) {
		return errDamagedPane
	}
	if p.record = record; p.Entity != before {
		p.short, _ = p.Entity.Split()
	}
	return nil
}

func (p *spilled) compare(other *spilled) int {
	switch {
	case p.short != other.short:
		return p.short.Compare(other.short)
	case p.Start != other.Start:
		return cmp.Compare(p.Start, other.Start)
	}
	return p.Entity.Compare(other.Entity)
}
