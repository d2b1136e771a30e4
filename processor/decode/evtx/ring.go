package evtx

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/valence-siem/valence/processor/decode/format"
)

// A mark names one record of a file that Windows goes on rewriting. It hashes
// what the record says, since links inside its bytes change as the chunk fills.
type mark struct {
	Chunk      uint32
	Start, End uint32 // in the chunk; zero for no record
	Number     uint64
	Opening    uint64 // the number of the chunk's first record
	Hash       uint64
}

// leadsTo reports whether no chunk can lie between the mark's and one that opens with this number.
func (m mark) leadsTo(number uint64) bool {
	return number == m.Number+1 && number-m.Opening < chunkBytes/recordHeaderBytes
}

// A ring reads a file's chunks in any order.
type ring struct {
	file   io.ReaderAt
	inUse  bool
	buffer []byte

	index  uint32
	chunk  []byte
	frames []frame
	first  frame // that is not damage
}

func newRing(file io.ReaderAt, buffer []byte) *ring {
	return &ring{file: file, inUse: InUse(file), buffer: buffer[:chunkBytes]}
}

// load returns io.EOF past the last chunk.
func (r *ring) load(index uint32) error {
	n, err := r.file.ReadAt(r.buffer, fileHeaderBytes+int64(index)*chunkBytes)
	r.index, r.chunk, r.frames = index, r.buffer[:n], findFrames(r.buffer[:n], r.inUse)
	r.first = frame{}
	if i := slices.IndexFunc(r.frames, func(f frame) bool { return !f.damaged() }); i >= 0 {
		r.first = r.frames[i]
	}
	if n > 0 && errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// seek loads the first chunk from index on that has a record, and gives that record.
func (r *ring) seek(index uint32) (frame, error) {
	for ; ; index++ {
		if err := r.load(index); err != nil || !r.first.damaged() {
			return r.first, err
		}
	}
}

// mark also reports whether the record can be read.
func (r *ring) mark(f frame) (mark, bool) {
	m := mark{Chunk: r.index, Start: uint32(f.start), End: uint32(f.end), Number: f.number(r.chunk), Opening: r.first.number(r.chunk)}
	record := records.Get().(*record)
	defer records.Put(record)
	if record.enter(r.chunk); record.read(f) != nil {
		return m, false
	}
	e := &record.event
	m.Hash = xxh3.HashString(fmt.Sprintln(e.Time.UnixNano(), e.RecordID, e.Code, e.Channel, e.Host))
	for _, value := range e.Fields() {
		m.Hash = xxh3.HashStringSeed(value, m.Hash)
	}
	return m, true
}

// find loads the chunk of a mark and reports whether the record is still there.
// It returns io.EOF if nothing has been written in its place.
func (r *ring) find(m mark) (bool, error) {
	if err := r.load(m.Chunk); err != nil {
		return false, err
	}
	if int(m.End) > len(r.chunk) || m.Start > m.End || format.Blank(r.chunk[m.Start:]) {
		return false, io.EOF
	}
	f := frameAt(r.chunk, int(m.Start))
	if f.damaged() {
		return false, nil
	}
	found, _ := r.mark(f)
	return found.End == m.End && found.Number == m.Number && found.Hash == m.Hash, nil
}

// An opening is a chunk and the number of its first record. The zero value is none.
type opening struct {
	index  uint32
	number uint64
	found  bool
}

// consider keeps the lowest opening that comes after a mark.
func (o *opening) consider(index uint32, number uint64, m mark) {
	follows := m.End == 0 || number > m.Opening && index != m.Chunk
	if follows && (!o.found || number < o.number) {
		*o = opening{index, number, true}
	}
}

// survey looks at every chunk for the one after a mark, and gives the highest opening number too.
func (r *ring) survey(m mark) (next opening, highest uint64, err error) {
	for from := uint32(0); ; from = r.index + 1 {
		f, err := r.seek(from)
		if err != nil {
			return next, highest, unlessEOF(err)
		}
		next.consider(r.index, f.number(r.chunk), m)
		highest = max(highest, f.number(r.chunk))
	}
}

// successor looks only where Windows goes on: in the next chunk, or the file's first.
func (r *ring) successor(m mark) (next opening, err error) {
	for _, from := range []uint32{m.Chunk + 1, 0} {
		f, err := r.seek(from)
		if err == nil {
			next.consider(r.index, f.number(r.chunk), m)
		}
		if m.leadsTo(next.number) || unlessEOF(err) != nil {
			return next, err
		}
	}
	return next, nil
}

func unlessEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
