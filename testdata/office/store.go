package office

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/valyala/fastjson"

	"github.com/valence-siem/valence/processor/sink"
)

// A Store is a sink that instances share. It keeps notices as an append-only
// output would, and sees when an alert is overwritten by one that ends earlier.
type Store struct {
	mu      sync.Mutex
	index   Index
	notices []string
	ends    map[string]time.Time
	shrunk  []string
	failure error
}

// NewStore returns an empty store.
func NewStore() *Store { return &Store{index: Index{}, ends: map[string]time.Time{}} }

// FailAtNextAlert makes a write fail just after it has stored an alert.
func (s *Store) FailAtNextAlert(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure = err
}

// Write implements sink.Sink.
func (s *Store) Write(ctx context.Context, docs []sink.Document) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var notices []string
	for i, doc := range docs {
		if doc.Kind == sink.Notice {
			notices = append(notices, doc.ID)
			continue
		}
		if err := s.index.Write(ctx, docs[i:i+1]); err != nil {
			return err
		}
		if doc.Kind != sink.Alert || doc.Body == nil {
			continue
		}
		// A minute's evidence moves to the next alert whole, once it would make this one too long.
		end, err := time.Parse(time.RFC3339, fastjson.GetString(doc.Body, "event", "end"))
		if err != nil || s.ends[doc.ID].Sub(end) > time.Minute {
			s.shrunk = append(s.shrunk, doc.ID)
		}
		if s.ends[doc.ID] = end; s.failure != nil {
			err, s.failure = s.failure, nil
			return err
		}
	}
	s.notices = append(s.notices, notices...)
	return nil
}

// Index returns a copy of the matches and alerts.
func (s *Store) Index() Index {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.index)
}

// Notices returns the id of each notice as often as it was sent, sorted.
func (s *Store) Notices() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(slices.Values(s.notices))
}

// Shrunk returns the ids of the alerts that have shrunk.
func (s *Store) Shrunk() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.shrunk)
}
