// Package source reads files, folders, globs and standard input on all cores.
package source

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/valence-siem/valence/processor/decode"
)

// Options are the settings for Read.
type Options struct {
	decode.Options
	Stdin io.Reader // what the path "-" reads
}

// Totals say how much was read.
type Totals struct {
	Files      int64         // logs, empty and damaged ones included
	Bytes      int64         // after decompression
	PassedOver []decode.Skip // files in a folder or glob that are not logs, in path order
}

// Read gives every record under paths to one of the visitors, in no fixed order
// (but see Flusher). Each visitor is called from one goroutine. A file that
// is named twice is read once. Read goes on past unreadable files, and then
// returns their errors joined.
func Read(ctx context.Context, paths []string, o Options, visitors []decode.Visitor) (Totals, error) {
	if len(visitors) == 0 {
		return Totals{}, errors.New("reading needs at least one visitor")
	}
	files := list(paths)
	q := newQueue(files, slices.ContainsFunc(visitors, func(v decode.Visitor) bool { return flusher(v) != nil }))
	order := newTurns()
	reading, stop := context.WithCancel(ctx)
	defer stop()
	var workers sync.WaitGroup
	for _, visitor := range visitors {
		workers.Go(func() {
			for f := q.take(); f != nil; f = q.take() {
				chunk := f.next(reading, o)
				if chunk == nil {
					q.drop()
					continue
				}
				ticket := q.giveBack(f)
				chunk.Decode(visitor)
				if order.flush(ticket, flusher(visitor)) != nil {
					stop()
				}
			}
		})
	}
	workers.Wait()
	totals, err := sum(files)
	return totals, errors.Join(ctx.Err(), order.err, err)
}

func flusher(v decode.Visitor) Flusher {
	f, _ := v.(Flusher)
	return f
}

func sum(files []*file) (Totals, error) {
	var totals Totals
	var failures []error
	for _, f := range files {
		totals.Bytes += f.bytes
		var unknown *decode.UnknownFormatError
		if errors.As(f.err, &unknown) && !f.named {
			totals.PassedOver = append(totals.PassedOver, decode.Skip{Path: f.path, Cause: unknown})
			continue
		}
		if f.complete || f.bytes > 0 {
			totals.Files++
		}
		failures = append(failures, f.err)
	}
	return totals, errors.Join(failures...)
}
