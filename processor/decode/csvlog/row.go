package csvlog

import (
	"strings"

	"github.com/valence-siem/valence/processor/decode/format"
)

const maxColumns = 2048

// A row is one record's cells. encoding/csv cannot say where the whole records
// of a partial file end, and copies cells that nobody reads.
type row struct {
	cells    []cell
	broken   bool // text follows a closing quote, or the last quote is not closed
	unclosed bool
	tooWide  bool
	scratch  []byte
}

type cell struct {
	text    string
	doubled bool // its quotes still are
}

// scan reads the record that text starts with, and gives its length with its
// line end. Unless text is the end of the file, a record without one gives zero.
func (r *row) scan(text string, separator byte, final bool) int {
	r.cells, r.scratch, r.broken, r.unclosed, r.tooWide = r.cells[:0], r.scratch[:0], false, false, false
	at := len(text) - len(strings.TrimPrefix(text, format.ByteOrderMark))
	for lineEnd := -1; ; at++ {
		var c cell
		for at < len(text) && text[at] == ' ' {
			at++
		}
		quoted := at < len(text) && text[at] == '"'
		if quoted {
			c, at = r.scanQuoted(text, at+1)
		}
		if lineEnd < at {
			lineEnd = indexFrom(text, at, '\n')
		}
		end := at
		if at < lineEnd && text[at] != separator {
			end = indexFrom(text[:lineEnd], at, separator)
		}
		if rest := text[at:end]; quoted {
			r.broken = r.broken || rest != "" && strings.TrimSpace(rest) != ""
		} else if c.text = rest; end == lineEnd {
			c.text = strings.TrimRight(rest, "\r\x00\x1a")
		}
		if r.tooWide = len(r.cells) == maxColumns; !r.tooWide {
			r.cells = append(r.cells, c)
		}
		switch at = end; {
		case end < lineEnd:
		case end < len(text):
			return end + 1
		case final:
			return end
		default:
			return 0
		}
	}
}

// scanQuoted starts after a cell's opening quote, and ends after its closing one.
func (r *row) scanQuoted(text string, start int) (c cell, end int) {
	for end = start; ; end += 2 {
		end = indexFrom(text, end, '"')
		if end == len(text) {
			r.broken, r.unclosed = true, true
			return cell{text: text[start:]}, end
		}
		if end+1 == len(text) || text[end+1] != '"' {
			c.text = text[start:end]
			return c, end + 1
		}
		c.doubled = true
	}
}

// indexFrom gives the end of text if c is not found.
func indexFrom(text string, from int, c byte) int {
	if i := strings.IndexByte(text[from:], c); i >= 0 {
		return from + i
	}
	return len(text)
}

// text gives a cell's content. A column that the row lacks, or -1, is empty.
func (r *row) text(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	c := &r.cells[column]
	if c.doubled {
		start := len(r.scratch)
		for rest := c.text; rest != ""; {
			end := min(indexFrom(rest, 0, '"')+1, len(rest))
			r.scratch, rest = append(r.scratch, rest[:end]...), rest[min(end+1, len(rest)):]
		}
		*c = cell{text: format.View(r.scratch[start:])}
	}
	return c.text
}

func (r *row) trimmed(column int) string { return strings.TrimSpace(r.text(column)) }

// filled counts the cells up to the last that holds something.
func (r *row) filled() int {
	n := len(r.cells)
	for n > 0 && strings.TrimSpace(r.cells[n-1].text) == "" {
		n--
	}
	return n
}
