package window

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/spill"
)

// A Store holds all the panes of a scan, in memory or in sorted files, and
// gives them back by entity and time. Add and Spill may be called concurrently.
type Store struct {
	mu      sync.Mutex
	held    []*Pane
	runs    []*spill.Run
	domains map[evidence.Entity]string // each short name's one domain, or ambiguous
	folded  bool
}

// ambiguous marks a short name that was seen under two domains. No domain is written so.
const ambiguous = "\x00"

// Add keeps panes in memory.
func (s *Store) Add(panes []*Pane) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteDomains(panes)
	s.held = append(s.held, panes...)
}

// Spill writes panes to a private temporary file.
func (s *Store) Spill(panes []*Pane) error {
	sortPanes(panes)
	spilled, err := spill.Write(panes)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.noteDomains(panes)
	s.runs = append(s.runs, spilled)
	return nil
}

func (s *Store) noteDomains(panes []*Pane) {
	for _, p := range panes {
		short, domain := p.Entity.Split()
		if domain == "" {
			continue
		}
		if s.domains == nil {
			s.domains = map[evidence.Entity]string{}
		}
		if known, seen := s.domains[short]; seen && known != domain {
			domain = ambiguous
		}
		s.domains[short] = domain
	}
}

// each calls visit with every pane. The panes of one short name come together, in time order.
func (s *Store) each(visit func(*Pane)) error {
	if len(s.runs) == 0 {
		s.foldHeld()
		for _, p := range s.held {
			visit(p)
		}
		return nil
	}
	if len(s.held) > 0 {
		if err := s.Spill(s.held); err != nil {
			return err
		}
		s.held = nil
	}
	return spill.Merge(s.runs, keyOf, sortKey.compare, func(p *Pane) {
		s.fold(p)
		visit(p)
	})
}

// foldHeld merges the panes that share a key now, so that no reader does it twice.
func (s *Store) foldHeld() {
	if s.folded {
		return
	}
	s.folded = true
	for _, p := range s.held {
		s.fold(p)
	}
	sortPanes(s.held)
	distinct := s.held[:0]
	for _, p := range s.held {
		if n := len(distinct); n > 0 && distinct[n-1].Key == p.Key {
			distinct[n-1].Merge(p)
		} else {
			distinct = append(distinct, p)
		}
	}
	clear(s.held[len(distinct):])
	s.held = distinct
}

func (s *Store) fold(p *Pane) {
	if short, domain := p.Entity.Split(); domain != "" && s.domains[short] != ambiguous {
		p.Entity = short
	}
}

// Close removes the temporary files.
func (s *Store) Close() error {
	var errs []error
	for _, r := range s.runs {
		errs = append(errs, r.Close())
	}
	return errors.Join(errs...)
}

// sortKey is a pane's place in a Store, worked out once for sorting.
type sortKey struct {
	short evidence.Entity
	place
}

// A place orders the panes of one short name.
type place struct {
	start evidence.Millis
	pane  *Pane
}

func keyOf(p *Pane) sortKey {
	short, _ := p.Entity.Split()
	return sortKey{short, place{p.Start, p}}
}

func (a sortKey) compare(b sortKey) int {
	if order := a.short.Compare(b.short); order != 0 {
		return order
	}
	return a.place.compare(b.place)
}

func (a place) compare(b place) int {
	if a.start != b.start {
		return cmp.Compare(a.start, b.start)
	}
	return a.pane.Entity.Compare(b.pane.Entity)
}

// sortPanes compares names once for each entity, and not for each pane.
func sortPanes(panes []*Pane) {
	groups := map[evidence.Entity]*[]place{}
	for _, p := range panes {
		key := keyOf(p)
		group := groups[key.short]
		if group == nil {
			group = new([]place)
			groups[key.short] = group
		}
		*group = append(*group, key.place)
	}
	sorted := panes[:0]
	for _, short := range slices.SortedFunc(maps.Keys(groups), evidence.Entity.Compare) {
		slices.SortFunc(*groups[short], place.compare)
		for _, at := range *groups[short] {
			sorted = append(sorted, at.pane)
		}
	}
}
