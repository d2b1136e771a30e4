// Package reload reads files again when they change. It polls, which sees
// renames, replaced links and network shares alike.
package reload

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	pollEvery = 250 * time.Millisecond
	// settle lets a save finish before it is read.
	settle = 50 * time.Millisecond
	// stampLag is how far a file's time can be behind the clock.
	stampLag = 20 * time.Millisecond
)

// A Source is a value that is made from files.
type Source[T any] struct {
	Patterns []string  // paths or globs, which need not exist
	Read     []string  // the files and folders that the current value came from
	ReadAt   time.Time // when reading them began
	// Load makes the value again. Even beside an error, it names what it read.
	Load func() (value T, read []string, err error)
}

// A Result is the outcome of one Load.
type Result[T any] struct {
	Value T
	Err   error
}

// Watch loads the source after each change, until ctx ends.
func Watch[T any](ctx context.Context, s Source[T]) <-chan Result[T] {
	results := make(chan Result[T], 1)
	if len(s.Patterns) > 0 {
		seen := s.look()
		go s.watch(ctx, seen, results)
	}
	return results
}

func (s *Source[T]) watch(ctx context.Context, seen view, results chan<- Result[T]) {
	for changed := seen.writtenSince(s.ReadAt); pause(ctx, pollEvery); {
		current := s.look()
		changed = changed || !current.equal(seen)
		if seen = current; !changed || !pause(ctx, settle) || !s.look().equal(seen) {
			continue
		}
		var result Result[T]
		s.ReadAt = time.Now()
		result.Value, s.Read, result.Err = s.Load()
		after := s.look()
		changed, seen = after.writtenSince(s.ReadAt) || after.contradicts(seen), after
		select {
		case results <- result:
		case <-ctx.Done():
		}
	}
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// A view is what is at each path, or nil where nothing is.
type view map[string]fs.FileInfo

func (s *Source[T]) look() view {
	paths := slices.Concat(s.Read, s.Patterns)
	for _, pattern := range s.Patterns {
		found, _ := doublestar.FilepathGlob(pattern) // Load reports a bad pattern
		paths = append(paths, found...)
	}
	v := make(view, len(paths))
	for _, path := range paths {
		v[path], _ = os.Stat(path)
	}
	return v
}

func (v view) equal(other view) bool { return maps.EqualFunc(v, other, same) }

// contradicts compares only the paths that both views have.
func (v view) contradicts(other view) bool {
	for path, info := range v {
		if before, known := other[path]; known && !same(info, before) {
			return true
		}
	}
	return false
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}

// writtenSince finds a save that fell between reading a file and first looking at it.
func (v view) writtenSince(start time.Time) bool {
	for _, info := range v {
		if info != nil && info.ModTime().After(start.Add(-stampLag)) && !info.ModTime().After(time.Now()) {
			return true
		}
	}
	return false
}
