package jsonlog

import (
	"github.com/valence-siem/valence/processor/decode/format"
)

// DecodeOne reads one JSON object in any known shape, such as a search hit or a
// message from a queue, and visits its event or the reason that it has none. The
// file's Path and the ordinal say where it came from. Any goroutine may call it.
func DecodeOne(object []byte, file format.File, ordinal int64, v format.Visitor) {
	if len(object) > format.MaxRecordBytes {
		v.Skip(format.Skip{Path: file.Path, Line: ordinal, Cause: errHuge})
		return
	}
	r := records.Get().(*record)
	if r.single.Path != file.Path || r.single.zeekLog == "" {
		r.single = newOrigin(file)
	}
	r.single.File = file
	r.visit(format.TrimLine(object), ordinal, &r.single, v)
	r.release(format.Block{Data: object})
}
