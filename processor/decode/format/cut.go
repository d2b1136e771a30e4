package format

import "strings"

// CutText is the cut of a text whose records may span lines.
func CutText(text string, decoder Decoder) Cut {
	return Cut{Bytes: len(text), Lines: int64(strings.Count(text, "\n")), Decoder: decoder}
}

// Oversized is the Decoder of each part of a record that is over MaxRecordBytes.
type Oversized struct {
	Path     string
	Reported bool // with an earlier part
}

// Decode implements Decoder.
func (o Oversized) Decode(b Block, v Visitor) {
	if !o.Reported {
		v.Skip(Skip{Path: o.Path, Line: b.FirstLine, Cause: ErrOversized})
	}
}
