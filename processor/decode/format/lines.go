package format

import (
	"bytes"
	"iter"
	"unsafe"
)

// ByteOrderMark starts many text files, and so turns up inside joined ones.
const ByteOrderMark = "\xef\xbb\xbf"

// CutLines is Split for a format with one record on each line.
func CutLines(data []byte, final bool, decoder Decoder) Cut {
	whole := bytes.LastIndexByte(data, '\n') + 1
	cut := Cut{Bytes: whole, Lines: int64(bytes.Count(data[:whole], []byte{'\n'})), Decoder: decoder}
	if final && whole < len(data) {
		cut.Bytes = len(data)
		cut.Lines++
	}
	return cut
}

// Lines yields the number and the trimmed text of each line that is not blank.
func (b Block) Lines() iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		number := b.FirstLine
		for line := range bytes.Lines(b.Data) {
			if line = TrimLine(line); !Blank(line) && !yield(number, line) {
				return
			}
			number++
		}
	}
}

// TrimLine removes the line end, a byte order mark, and the zeros that come
// first in a file which was truncated under its writer.
func TrimLine(line []byte) []byte {
	for len(line) > 0 && (line[len(line)-1] == '\n' || line[len(line)-1] == '\r') {
		line = line[:len(line)-1]
	}
	for len(line) > 0 && line[0] == 0 {
		line = line[1:]
	}
	return bytes.TrimPrefix(line, []byte(ByteOrderMark))
}

// Blank reports whether text has only white space, zeros, or the end-of-file
// mark that the Windows copy command appends.
func Blank(text []byte) bool {
	for _, c := range text {
		if c != ' ' && c != '\t' && c != '\r' && c != '\n' && c != 0 && c != 0x1a {
			return false
		}
	}
	return true
}

// View gives bytes as a string without copying them. They must not change
// while the string is in use.
func View(b []byte) string {
	return unsafe.String(unsafe.SliceData(b), len(b))
}
