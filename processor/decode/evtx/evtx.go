// Package evtx reads Windows event log files.
//
// A file is a ring of 64 kB chunks. Each record in a chunk is binary XML: the
// values for a template that the chunk holds once. A template is compiled into
// the few steps that fill an Event, and a value becomes text only when it is read.
package evtx

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/valence-siem/valence/processor/decode/format"
)

// Limits, all far above what Windows writes.
const (
	maxDepth         = 64      // of elements in a fragment
	maxNesting       = 8       // of fragments within values
	maxNameChars     = 256     // of an element or attribute
	maxSteps         = 8192    // fields, and pieces of them, in a record
	maxExpandedBytes = 1 << 20 // of the values that a record uses, counting every use
	maxOutlineBytes  = 4 << 20 // of the templates that a chunk uses, with their names written out
	maxCacheBytes    = 8 << 20 // of the compiled templates that one goroutine keeps
)

var (
	errDamaged  = fmt.Errorf("%w: this part of the file is damaged or incomplete", format.ErrMalformed)
	errBinXML   = fmt.Errorf("%w: its binary XML or its template is damaged", format.ErrMalformed)
	errDeep     = fmt.Errorf("%w: it nests more than %d elements or %d XML values", format.ErrTooLarge, maxDepth, maxNesting)
	errLongName = fmt.Errorf("%w: an XML name has more than %d characters", format.ErrTooLarge, maxNameChars)
	errExpands  = fmt.Errorf("%w: it expands to more than %d values or %d MiB", format.ErrTooLarge, maxSteps, maxExpandedBytes>>20)
	errOutlines = fmt.Errorf("%w: the templates of its chunk expand to more than %d MiB", format.ErrTooLarge, maxOutlineBytes>>20)
)

// Format is EVTX.
func Format() format.Format {
	return format.Format{Name: "evtx", Detect: detect, Open: open}
}

// detect also takes a file that has lost its header.
func detect(head []byte, _ format.File) bool {
	return isFileHeader(head) || isChunk(head) || len(head) > fileHeaderBytes && isChunk(head[fileHeaderBytes:])
}

type splitter struct {
	path string
}

func open(file format.File, _ []byte) (format.Splitter, error) {
	return &splitter{path: file.Path}, nil
}

func (s *splitter) State() []byte { return nil }

// Split cuts whole chunks, in file order.
func (s *splitter) Split(data []byte, final bool) format.Cut {
	b := &block{path: s.path}
	at := 0
	for at < len(data) && (final || len(data)-at >= chunkBytes+chunkHeaderBytes) {
		rest := data[at:]
		if isFileHeader(rest) {
			at += min(fileHeaderBytes, len(rest))
			continue
		}
		size := chunkSize(rest)
		b.add(at, at+size, appendFrames(nil, rest[:size]))
		at += size
	}
	return b.cut(at)
}

// chunkSize is less than a whole chunk where bytes were lost or added, so that the next starts early.
func chunkSize(data []byte) int {
	if len(data) > chunkBytes && isChunk(data[chunkBytes:]) {
		return chunkBytes
	}
	size := min(len(data), chunkBytes)
	for at := 1; ; at++ {
		i := bytes.Index(data[at:min(len(data), size+len(chunkMagic))], []byte(chunkMagic))
		if i < 0 {
			return size
		}
		if at += i; soundHeader(data[at:]) {
			return at
		}
	}
}

// A block says where the records of one cut lie.
type block struct {
	path   string
	chunks []blockChunk
}

type blockChunk struct {
	start, end int
	frames     []frame
}

func (b *block) add(start, end int, frames []frame) {
	if len(frames) > 0 {
		b.chunks = append(b.chunks, blockChunk{start, end, frames})
	}
}

func (b *block) cut(size int) format.Cut {
	cut := format.Cut{Bytes: size, Decoder: b}
	for _, c := range b.chunks {
		cut.Lines += int64(len(c.frames))
	}
	return cut
}

// records carry their compiled templates from one block, and one file, to the next.
var records = sync.Pool{New: func() any { return new(record) }}

func (b *block) Decode(data format.Block, v format.Visitor) {
	r := records.Get().(*record)
	defer records.Put(r)
	line := data.FirstLine
	for _, c := range b.chunks {
		r.enter(data.Data[c.start:c.end])
		for _, f := range c.frames {
			if err := r.read(f); err != nil {
				v.Skip(format.Skip{Path: b.path, Line: line, Cause: err})
			} else {
				r.event.Path, r.event.Line = b.path, line
				v.Event(&r.event)
			}
			line++
		}
	}
}

func u16(b []byte) int    { return int(binary.LittleEndian.Uint16(b)) }
func u32(b []byte) int    { return int(binary.LittleEndian.Uint32(b)) }
func u64(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
