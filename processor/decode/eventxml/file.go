package eventxml

import (
	"bytes"
	"fmt"
	"strings"
	"sync"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/decode/format"
)

const (
	eventEnd      = "</Event>"
	maxTitleLines = 16
)

// Format describes a file of <Event> elements, with or without a root, to the reader.
func Format() format.Format {
	return format.Format{
		Name:   "event-xml",
		Detect: detect,
		Open: func(file format.File, state []byte) (format.Splitter, error) {
			s := &splitter{path: file.Path}
			if len(state) > 0 {
				s.place = place(state[0])
			}
			return s, nil
		},
	}
}

// detect wants markup at the start of an early line, so that it leaves XML
// inside another format's strings alone.
func detect(head []byte, _ format.File) bool {
	lines := 0
	for _, line := range (format.Block{Data: head}).Lines() {
		line = bytes.TrimSpace(line)
		if lines++; lines > maxTitleLines || bytes.IndexAny(line, "{[") == 0 {
			return false
		}
		if bytes.HasPrefix(line, []byte("<")) {
			text := format.View(head)
			start := indexEvent(text)
			return start >= 0 && strings.Contains(text[start:], "<EventID") || start < 0 && isEmptyExport(text)
		}
	}
	return false
}

func isEmptyExport(text string) bool {
	return onlyMarkup(text) && (strings.Contains(text, "<Events>") || strings.Contains(text, "<Events/>")) && strings.Count(text, "<") <= 3
}

// indexEvent finds the next <Event> start tag.
func indexEvent(text string) int {
	const start = "<Event"
	for from := 0; ; {
		i := strings.Index(text[from:], start)
		if from += i + len(start); i < 0 || from == len(text) {
			return -1
		}
		if c := text[from]; c <= ' ' || c == '>' {
			return from - len(start)
		}
	}
}

// A place says what the next block starts with.
type place byte

const (
	atTop place = iota // perhaps a title
	betweenEvents
	inOversized // the rest of a record that has been reported
)

type splitter struct {
	path  string
	place place
}

func (s *splitter) State() []byte { return []byte{byte(s.place)} }

func (s *splitter) Split(data []byte, final bool) format.Cut {
	d := decoder{path: s.path, place: s.place}
	end := len(data)
	if !final {
		end = WholeEvents(format.View(data))
	}
	switch {
	case end > 0:
		s.place = betweenEvents
	case len(data) >= format.MaxRecordBytes:
		end, d.oversized, s.place = len(data)-len(eventEnd), true, inOversized
	}
	return format.Cut{Bytes: end, Lines: int64(bytes.Count(data[:end], []byte{'\n'})), Decoder: d}
}

// WholeEvents finds the end of the last event. An end tag inside CDATA or a comment is none.
func WholeEvents(text string) int {
	end, from := 0, 0
	for {
		plain := text[from:]
		// The mark is far rarer than the bracket before it.
		mark := strings.IndexByte(plain, '!')
		if mark >= 0 {
			plain = plain[:mark]
		}
		if i := strings.LastIndex(plain, eventEnd); i >= 0 {
			end = from + i + len(eventEnd)
		}
		switch from += mark + 1; {
		case mark < 0:
			return end
		case mark > 0 && plain[mark-1] == '<':
			_, rest, _ := readSection(text[from-2:])
			from = max(from, len(text)-len(rest))
		}
	}
}

type decoder struct {
	path      string
	place     place
	oversized bool
}

// Decode visits a run of events that lies in another format's file. If it
// starts inside a record that was reported as oversized, that rest is passed over.
func Decode(b format.Block, path string, afterOversized bool, v format.Visitor) {
	d := decoder{path: path, place: betweenEvents}
	if afterOversized {
		d.place = inOversized
	}
	d.Decode(b, v)
}

type workspace struct {
	parser Parser
	event  mappings.Event
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (d decoder) Decode(b format.Block, v format.Visitor) {
	if d.oversized {
		if d.place != inOversized {
			v.Skip(format.Skip{Path: d.path, Line: b.FirstLine, Cause: format.ErrOversized})
		}
		return
	}
	w := workspaces.Get().(*workspace)
	text, line := format.View(b.Data), b.FirstLine
	advance := func(rest string) {
		line += int64(strings.Count(text[:len(text)-len(rest)], "\n"))
		text = rest
	}
	for explained := d.place != betweenEvents; ; {
		gap, rest := cutGap(text)
		if !onlyMarkup(gap) && (!explained || d.place == atTop && line == b.FirstLine && strings.Contains(gap, eventEnd)) {
			advance(strings.TrimLeft(text, " \t\r\n"))
			v.Skip(format.Skip{Path: d.path, Line: line, Cause: fmt.Errorf("%w: %.40q is outside any <Event>", format.ErrMalformed, text)})
		}
		if advance(rest); text == "" {
			break
		}
		w.event.Reset(nil)
		rest, err := w.parser.readEvent(text, &w.event)
		if d.place, explained = betweenEvents, err != nil; explained {
			v.Skip(format.Skip{Path: d.path, Line: line, Cause: err})
		} else {
			w.event.Path, w.event.Line = d.path, line
			v.Event(&w.event)
		}
		advance(rest)
	}
	if len(b.Data) <= format.MaxPooledBytes {
		workspaces.Put(w)
	}
}

// cutGap divides text before the next event, passing over comments.
func cutGap(text string) (gap, rest string) {
	for rest = text; ; {
		i := strings.IndexByte(rest, '<')
		if i < 0 {
			return text, ""
		}
		switch rest = rest[i:]; {
		case indexEvent(rest[:min(len(rest), len("<Event>"))]) == 0:
			return text[:len(text)-len(rest)], rest
		case strings.HasPrefix(rest, "<!--"):
			_, rest, _ = readSection(rest)
		default:
			rest = rest[1:]
		}
	}
}

// onlyMarkup reports whether text between events is no more than a prolog,
// comments and the tags of a root.
func onlyMarkup(text string) bool {
	for {
		text = strings.TrimLeft(text, " \t\r\n\x00\x1a"+format.ByteOrderMark)
		switch {
		case text == "":
			return true
		case text[0] != '<' || strings.HasPrefix(text, eventEnd):
			return false
		case strings.HasPrefix(text, "<!--"):
			var err error
			if _, text, err = readSection(text); err != nil {
				return false
			}
		default:
			var closed bool
			if _, text, closed = strings.Cut(text, ">"); !closed {
				return false
			}
		}
	}
}
