package splunk

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/decode/format"
	"github.com/valence-siem/valence/processor/decode/stamp"
)

const (
	maxTitleLines = 16
	maxStampBytes = 64
	firstKey      = "LogName="
)

// Format describes a file of classic text to the reader.
func Format() format.Format {
	return format.Format{
		Name: "splunk-classic",
		Detect: func(head []byte, _ format.File) bool {
			text := format.View(head)
			start := nextRecord(text, 0)
			return start < len(text) && strings.Count(strings.TrimSpace(text[:start]), "\n") < maxTitleLines
		},
		Open: func(file format.File, state []byte) (format.Splitter, error) {
			s := &splitter{file: file}
			if len(state) > 0 {
				s.place, s.order = place(state[0]), stamp.Order(state[1:])
			}
			return s, nil
		},
	}
}

// nextRecord finds a short line with a time of day that LogName= follows, or
// else the end of text. From is the start of a line.
func nextRecord(text string, from int) int {
	candidate := -1
	for from < len(text) {
		length := strings.IndexByte(text[from:], '\n') + 1
		if length == 0 {
			length = len(text) - from
		}
		switch line := text[from : from+length]; {
		case line[0] == '\t':
			candidate = -1
		case line[0] == '\r' || line[0] == '\n':
		case candidate >= 0 && len(line) >= len(firstKey) && strings.EqualFold(line[:len(firstKey)], firstKey):
			return candidate
		case length <= maxStampBytes && strings.IndexByte(line, ':') > 0:
			candidate = from
		default:
			candidate = -1
		}
		from += length
	}
	return len(text)
}

// recordEnd finds the end of the record that starts at start.
func recordEnd(text string, start int) int {
	return nextRecord(text, start+strings.IndexByte(text[start:], '\n')+1)
}

// lastRecord finds the start of the last record, or zero.
func lastRecord(text string) int {
	for tail := 8 << 10; ; tail *= 4 {
		from := strings.LastIndexByte(text[:max(0, len(text)-tail)], '\n') + 1
		last := -1
		for start := nextRecord(text, from); start < len(text); start = recordEnd(text, start) {
			last = start
		}
		if last >= 0 || from == 0 {
			return max(last, 0)
		}
	}
}

// A place says what the next block starts with.
type place byte

const (
	atTop place = iota // perhaps a title
	betweenRecords
	inOversized // the rest of a record that has been reported
)

// A splitter's copy is also the decoder of its next block.
type splitter struct {
	file      format.File
	place     place
	order     stamp.Order
	oversized bool
}

func (s *splitter) State() []byte { return append([]byte{byte(s.place)}, s.order...) }

// Split holds the last record back, since only the next one shows where it ends.
func (s *splitter) Split(data []byte, final bool) format.Cut {
	end := len(data)
	if !final {
		end = lastRecord(format.View(data))
	}
	if end == 0 && len(data) >= format.MaxRecordBytes {
		end = len(data) - 4*maxStampBytes // the next record may have begun
		d := *s
		d.oversized, s.place = true, inOversized
		return cut(data[:end], d)
	}
	if end == 0 {
		return format.Cut{}
	}
	if s.order == "" {
		s.order = orderIn(format.View(data))
	}
	d := *s
	s.place = betweenRecords
	return cut(data[:end], d)
}

// SplitIdle lets the last record go if it has its message and a line end.
func (s *splitter) SplitIdle(data []byte) format.Cut {
	if !bytes.HasSuffix(data, []byte{'\n'}) || !bytes.Contains(data, []byte("\nMessage=")) {
		return format.Cut{}
	}
	return s.Split(data, true)
}

func cut(data []byte, d splitter) format.Cut {
	return format.Cut{Bytes: len(data), Lines: int64(bytes.Count(data, []byte{'\n'})), Decoder: d}
}

// orderIn takes Splunk's own order unless a date shows the other.
func orderIn(text string) (own stamp.Order) {
	for start := nextRecord(text, 0); start < len(text); start = recordEnd(text, start) {
		line, _, _ := strings.Cut(text[start:], "\n")
		line = strings.TrimSpace(strings.TrimPrefix(line, format.ByteOrderMark))
		if order, depends := stamp.OrderOf(line); order != "" || !depends && own == "" {
			return order
		}
		own = ownOrder(line)
	}
	return own
}

type workspace struct {
	parser Parser
	event  mappings.Event
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (s splitter) Decode(b format.Block, v format.Visitor) {
	text, line := format.View(b.Data), b.FirstLine
	skip := func(cause error) { v.Skip(format.Skip{Path: s.file.Path, Line: line, Cause: cause}) }
	if s.oversized {
		if s.place != inOversized {
			skip(format.ErrOversized)
		}
		return
	}
	start := nextRecord(text, 0)
	if s.place == betweenRecords && !format.Blank(b.Data[:start]) {
		skip(fmt.Errorf("%w: %.40q comes before any stamp and LogName", format.ErrMalformed, text))
	}
	line += int64(strings.Count(text[:start], "\n"))
	w := workspaces.Get().(*workspace)
	w.parser.Zone = s.file.Zone
	for start < len(text) {
		record := text[start:recordEnd(text, start)]
		w.event.Reset(nil)
		written, err := w.parser.classic(record, &w.event)
		if err == nil {
			err = w.parser.setTime(&w.event, written, cmp.Or(s.order, s.file.DateOrder))
		}
		if w.event.Path, w.event.Line = s.file.Path, line; err != nil {
			skip(err)
		} else {
			v.Event(&w.event)
		}
		start, line = start+len(record), line+int64(strings.Count(record, "\n"))
	}
	if len(b.Data) <= format.MaxPooledBytes {
		workspaces.Put(w)
	}
}
