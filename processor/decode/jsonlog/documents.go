package jsonlog

import (
	"bytes"
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"github.com/valence-siem/valence/processor/decode/format"
)

// Documents describes JSON whose records need not keep to lines: arrays,
// indented objects one after another, and the replies of a search.
func Documents() format.Format {
	return format.Format{Name: "json-documents", Detect: detectDocuments, Open: openDocuments}
}

// detectDocuments judges by the first record in a known shape. It leaves one
// that has a line to itself to Lines, which is faster and recovers better.
func detectDocuments(head []byte, file format.File) bool {
	var f framer
	r, from := records.Get().(*record), newOrigin(file)
	defer r.release(format.Block{Data: head})
	for at := 0; ; {
		next, found := f.next(head, at, false)
		if !found {
			return at == 0 && f.sawList && len(f.Open) == 0 && next.end == len(head) // an empty result
		}
		if next.fault == nil && r.knows(head[next.start:next.end], &from) {
			return len(f.Open) > 0 || !fillsLine(head, next)
		}
		at = next.end
	}
}

func fillsLine(data []byte, p piece) bool {
	rest, _, _ := bytes.Cut(data[p.end:], []byte{'\n'})
	return bytes.IndexByte(data[p.start:p.end], '\n') < 0 && format.Blank(rest)
}

// maxPieces bounds the memory that a block of tiny records takes.
const maxPieces = 1 << 14

type documents struct {
	from   origin
	framer framer
}

func openDocuments(file format.File, state []byte) (format.Splitter, error) {
	d := &documents{from: newOrigin(file)}
	if len(state) > 0 {
		if err := cbor.Unmarshal(state, &d.framer); err != nil {
			return nil, fmt.Errorf("saved place in JSON: %w", err)
		}
	}
	return d, nil
}

func (d *documents) Split(data []byte, final bool) format.Cut {
	block := &framedBlock{from: &d.from}
	at := 0
	for found := true; found && len(block.pieces) < maxPieces; {
		var next piece
		if next, found = d.framer.next(data, at, final); found {
			block.pieces = append(block.pieces, next)
		}
		at = next.end
	}
	endsInFault := len(block.pieces) > 0 && block.pieces[len(block.pieces)-1].fault != nil
	if final && at == len(data) && len(d.framer.Open) > 0 && !endsInFault {
		block.pieces = append(block.pieces, piece{at, at, errUnclosed})
	}
	d.framer.cut(data, at)
	return format.Cut{Bytes: at, Lines: countLines(data[:at]), Decoder: block}
}

func (d *documents) State() []byte {
	state, _ := cbor.Marshal(d.framer) // numbers and bytes always encode
	return state
}

func countLines(data []byte) int64 { return int64(bytes.Count(data, []byte{'\n'})) }

// A framedBlock remembers where the splitter found the records of one block.
type framedBlock struct {
	from   *origin
	pieces []piece
}

func (f *framedBlock) Decode(b format.Block, v format.Visitor) {
	r := records.Get().(*record)
	line, counted := b.FirstLine, 0
	for _, p := range f.pieces {
		line += countLines(b.Data[counted:p.start])
		counted = p.start
		if p.fault != nil {
			v.Skip(format.Skip{Path: f.from.Path, Line: line, Cause: p.fault})
		} else {
			r.visit(b.Data[p.start:p.end], line, f.from, v)
		}
	}
	r.release(b)
}
