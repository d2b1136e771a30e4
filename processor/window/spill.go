package window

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

const spillBlockBytes = 64 << 10

// A run is a temporary file of sorted panes.
type run struct {
	file     *os.File
	unlinked bool
}

func writeRun(panes []*Pane) (*run, error) {
	file, err := os.CreateTemp("", "valence-panes-")
	if err != nil {
		return nil, spillError(err)
	}
	// Where an open file can be unlinked, even a killed scan leaves no log text behind.
	r := &run{file: file, unlinked: os.Remove(file.Name()) == nil}
	out := s2.NewWriter(file, s2.WriterBlockSize(spillBlockBytes), s2.WriterConcurrency(1))
	encoder := codec.NewEncoder(out)
	for _, p := range panes {
		if err = encoder.Encode(p); err != nil {
			break
		}
	}
	if err = errors.Join(err, out.Close()); err != nil {
		return nil, errors.Join(spillError(err), r.close())
	}
	return r, nil
}

func spillError(err error) error {
	return fmt.Errorf("keeping windows on disk: %w\nhint: TMPDIR names the folder to use", err)
}

func (r *run) close() error {
	err := r.file.Close()
	if r.unlinked {
		return err
	}
	return errors.Join(err, os.Remove(r.file.Name()))
}

// A cursor is a run's next pane.
type cursor struct {
	sortKey
	decoder *cbor.Decoder
}

func mergeRuns(runs []*run, visit func(*Pane)) error {
	var queue []cursor // sorted, with the next pane last
	advance := func(decoder *cbor.Decoder) error {
		p := new(Pane)
		if err := decoder.Decode(p); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return spillError(err)
		}
		next := cursor{keyOf(p), decoder}
		i, _ := slices.BinarySearchFunc(queue, next, func(a, b cursor) int { return b.compare(a.sortKey) })
		queue = slices.Insert(queue, i, next)
		return nil
	}
	for _, r := range runs {
		content := bufio.NewReader(io.NewSectionReader(r.file, 0, math.MaxInt64))
		if err := advance(codec.NewDecoder(s2.NewReader(content, s2.ReaderMaxBlockSize(spillBlockBytes)))); err != nil {
			return err
		}
	}
	for len(queue) > 0 {
		next := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		visit(next.pane)
		if err := advance(next.decoder); err != nil {
			return err
		}
	}
	return nil
}
