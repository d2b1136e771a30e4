// Package spill keeps sorted values in private temporary files, and merges them back.
package spill

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/s2"

	"github.com/valence-siem/valence/processor/codec"
)

const blockBytes = 64 << 10

// A Run is a temporary file of sorted values.
type Run struct {
	file     *os.File
	unlinked bool
}

// Write stores values that are already sorted.
func Write[T any](values []*T) (*Run, error) {
	file, err := os.CreateTemp("", "valence-spill-")
	if err != nil {
		return nil, explain(err)
	}
	// Where an open file can be unlinked, even a killed scan leaves no log text behind.
	r := &Run{file: file, unlinked: os.Remove(file.Name()) == nil}
	out := s2.NewWriter(file, s2.WriterBlockSize(blockBytes), s2.WriterConcurrency(1))
	encoder := codec.NewEncoder(out)
	for _, value := range values {
		if err = encoder.Encode(value); err != nil {
			break
		}
	}
	if err = errors.Join(err, out.Close()); err != nil {
		return nil, errors.Join(explain(err), r.Close())
	}
	return r, nil
}

func explain(err error) error {
	return fmt.Errorf("keeping what does not fit in memory on disk: %w\nhint: TMPDIR names the folder to use", err)
}

// Close removes the file.
func (r *Run) Close() error {
	err := r.file.Close()
	if r.unlinked {
		return err
	}
	return errors.Join(err, os.Remove(r.file.Name()))
}

// A cursor is a run's next value.
type cursor[T, K any] struct {
	value   *T
	key     K
	decoder *cbor.Decoder
}

// Merge visits the values of all runs, in the order of their keys. Another goroutine decodes a little ahead.
func Merge[T, K any](runs []*Run, keyOf func(*T) K, compare func(a, b K) int, visit func(*T)) (err error) {
	const batchSize = 64
	batches := make(chan []*T, 2)
	go func() {
		defer close(batches)
		var batch []*T
		err = merge(runs, keyOf, compare, func(value *T) {
			if batch = append(batch, value); len(batch) == batchSize {
				batches <- batch
				batch = make([]*T, 0, batchSize)
			}
		})
		batches <- batch
	}()
	for batch := range batches {
		for _, value := range batch {
			visit(value)
		}
	}
	return err
}

func merge[T, K any](runs []*Run, keyOf func(*T) K, compare func(a, b K) int, visit func(*T)) error {
	var queue []cursor[T, K] // sorted, with the next value last
	advance := func(decoder *cbor.Decoder) error {
		value := new(T)
		if err := decoder.Decode(value); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return explain(err)
		}
		next := cursor[T, K]{value, keyOf(value), decoder}
		i, _ := slices.BinarySearchFunc(queue, next, func(a, b cursor[T, K]) int { return compare(b.key, a.key) })
		queue = slices.Insert(queue, i, next)
		return nil
	}
	for _, r := range runs {
		content := bufio.NewReader(io.NewSectionReader(r.file, 0, math.MaxInt64))
		if err := advance(codec.NewDecoder(s2.NewReader(content, s2.ReaderMaxBlockSize(blockBytes)))); err != nil {
			return err
		}
	}
	for len(queue) > 0 {
		next := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		visit(next.value)
		if err := advance(next.decoder); err != nil {
			return err
		}
	}
	return nil
}
