package evtx

import (
	"errors"
	"io"
	"slices"

	"github.com/valence-siem/valence/processor/decode/format"
)

func headerOf(file io.ReaderAt) []byte {
	header := make([]byte, 128)
	n, _ := file.ReadAt(header, 0) // a failure shows again when a chunk is read
	return header[:n]
}

// Is reports whether a file starts as an event log does.
func Is(file io.ReaderAt) bool { return isFileHeader(headerOf(file)) }

// InUse reports whether the event log service has not closed the file.
func InUse(file io.ReaderAt) bool { return readFileHeader(headerOf(file)).InUse }

// Fingerprint hashes the first record in a file. It returns io.EOF if there is none yet.
func Fingerprint(file io.ReaderAt) (uint64, error) {
	r := newRing(file, make([]byte, chunkBytes))
	f, err := r.seek(0)
	if err != nil {
		return 0, err
	}
	m, _ := r.mark(f)
	return m.Hash, nil
}

// Holds implements format.Bookmark.
func (s *splitter) Holds(file io.ReaderAt) (bool, error) {
	// Most files that are asked hold another log, which a small read shows.
	var header [recordHeaderBytes]byte
	at := fileHeaderBytes + int64(s.Last.Chunk)*chunkBytes + int64(s.Last.Start)
	if n, err := file.ReadAt(header[:], at); n < len(header) {
		return false, err
	}
	if header == [recordHeaderBytes]byte{} {
		return false, io.EOF
	}
	if u64(header[8:]) != s.Last.Number {
		return false, nil
	}
	return newRing(file, make([]byte, chunkBytes)).find(s.Last)
}

// Reread implements format.Rereader. It goes round the ring from the oldest
// record, and stops for good if the last one that it gave is overwritten.
func (s *splitter) Reread(file io.ReaderAt, buffer []byte) (format.Cut, error) {
	r := newRing(file, buffer)
	if cut, held, err := s.rest(r, false); cut.Bytes > 0 || !held {
		return cut, err
	}
	next, err := s.after(r, s.Last)
	if !next.found || err != nil {
		return format.Cut{}, err
	}
	// Only now is the last chunk known to be complete.
	if cut, held, err := s.rest(r, true); cut.Bytes > 0 || !held {
		return cut, err
	}
	return s.begin(r, next)
}

// rest takes what follows the mark in its chunk.
func (s *splitter) rest(r *ring, closed bool) (cut format.Cut, held bool, err error) {
	if s.Last.End == 0 {
		return cut, true, nil
	}
	if held, err := r.find(s.Last); !held {
		return cut, false, unlessEOF(err)
	}
	r.frames = slices.DeleteFunc(r.frames, func(f frame) bool { return f.start < int32(s.Last.End) })
	return s.take(r, closed), true, nil
}

// after finds the chunk that follows a mark. A copy of a busy log may have its chunks in any order.
func (s *splitter) after(r *ring, m mark) (next opening, err error) {
	if m.End > 0 {
		if next, err = r.successor(m); err != nil || m.leadsTo(next.number) || m.Opening >= s.Highest {
			return next, err
		}
	}
	next, s.Highest, err = r.survey(m)
	return next, err
}

// begin takes the first records of a chunk.
func (s *splitter) begin(r *ring, o opening) (format.Cut, error) {
	if err := r.load(o.index); err != nil || r.first.damaged() || r.first.number(r.chunk) != o.number {
		return format.Cut{}, unlessEOF(err)
	}
	if cut := s.take(r, false); cut.Bytes > 0 {
		return cut, nil
	}
	// None can be read. If the writer has moved on, none ever will be.
	later, err := s.after(r, mark{Chunk: o.index, End: chunkHeaderBytes, Number: o.number, Opening: o.number})
	if err = errors.Join(err, r.load(o.index)); !later.found || err != nil {
		return format.Cut{}, unlessEOF(err)
	}
	return s.take(r, true), nil
}

// take cuts a block of the loaded frames and moves the mark past them. Unless the chunk is
// closed, what cannot be read at its end may be half written, and waits.
// Damage is told by the numbers that are missing, wherever they were lost.
func (s *splitter) take(r *ring, closed bool) format.Cut {
	var taken []frame
	number := s.Last.Number
	for _, f := range r.frames {
		if f.damaged() || f.number(r.chunk) < r.first.number(r.chunk) { // or a page that is yet to be rewritten
			continue
		}
		if number > 0 && f.number(r.chunk) > number+1 {
			taken = append(taken, frame{})
		}
		taken, number = append(taken, f), f.number(r.chunk)
	}
	for ; len(taken) > 0; taken = taken[:len(taken)-1] {
		last := taken[len(taken)-1]
		if last.damaged() {
			continue
		}
		if m, whole := r.mark(last); whole || closed {
			s.Last = m
			b := &block{path: s.path}
			b.add(0, len(r.chunk), taken)
			return b.cut(len(r.chunk))
		}
	}
	return format.Cut{}
}
