package live

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// An openSource is a source, and what the run knows of it.
type openSource struct {
	Source
	name    string
	saved   []byte // its progress in the state
	heardAt time.Time
	silent  bool // it has been reported so
}

type sources []*openSource

func openSources(inputs []Input, saved map[string][]byte, since, now time.Time) (sources, error) {
	var opened sources
	for _, input := range inputs {
		source, err := input.Open(Resume{saved[input.Name], since})
		if err != nil {
			opened.close()
			return nil, fmt.Errorf("%s: %w", input.Name, err)
		}
		opened = append(opened, &openSource{Source: source, name: input.Name, saved: saved[input.Name], heardAt: now})
	}
	return opened, nil
}

// wait returns when any source is worth polling, or after a second, when quiet entities may be due.
func (ss sources) wait(ctx context.Context) error {
	ctx, wake := context.WithTimeout(ctx, time.Second)
	defer wake()
	failures := make([]error, len(ss))
	var waiting sync.WaitGroup
	for i, s := range ss {
		waiting.Go(func() {
			defer wake()
			if err := s.Wait(ctx); err != nil && !errors.Is(err, ctx.Err()) {
				failures[i] = fmt.Errorf("%s: %w", s.name, err)
			}
		})
	}
	waiting.Wait()
	return errors.Join(failures...)
}

func (ss sources) close() {
	for _, s := range ss {
		s.Close()
	}
}
