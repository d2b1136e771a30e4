package source

import "sync"

// A Flusher is a visitor that wants its output in input order. Read calls Flush
// after each chunk that the visitor decoded, one call at a time across all
// visitors: files in path order, chunks in file order. An error stops the read.
// With a Flusher among the visitors, only one file at a time is decompressed.
type Flusher interface {
	Flush() error
}

// turns lets the holders of consecutive tickets act one after another.
type turns struct {
	mu      sync.Mutex
	changed sync.Cond
	serving int
	done    map[int]bool // tickets given up before their turn
	err     error
}

func newTurns() *turns {
	t := &turns{done: map[int]bool{}}
	t.changed.L = &t.mu
	return t
}

// flush uses up a ticket. A nil flusher does not wait, and none runs after an error.
func (t *turns) flush(ticket int, flusher Flusher) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if flusher != nil {
		for t.serving != ticket {
			t.changed.Wait()
		}
		if t.err == nil {
			t.err = flusher.Flush()
		}
	}
	for t.done[ticket] = true; t.done[t.serving]; t.serving++ {
		delete(t.done, t.serving)
	}
	t.changed.Broadcast()
	return t.err
}
