// Package jsontree parses one JSON text after another into values that refer
// into it. It finds all the quotes of a text in one pass, so a string costs
// little however long it is, and it unescapes only the strings that are read.
//
// It takes what log shippers write beyond the standard: control characters and
// unknown escapes in strings, NaN and Inf, and any run of a number's characters.
package jsontree

import (
	"errors"
	"fmt"
	"strings"
)

// The limits on one text.
const (
	MaxDepth  = 300
	MaxValues = 1 << 16
)

// ErrTooManyValues is the error for a text past MaxValues.
var ErrTooManyValues = fmt.Errorf("more than %d JSON values", MaxValues)

// A Parser holds the space of one text's values. The zero value is ready, and
// one goroutine uses it and its values.
type Parser struct {
	text      string // under 2 GiB
	signs     signs
	values    []Value // in the order of the text
	unescaped []byte
	err       error
}

// Parse returns the text's value, which is valid until the next call. The text must not change meanwhile.
func (p *Parser) Parse(text string) (*Value, error) {
	p.text, p.values, p.unescaped, p.err = text, p.values[:0], p.unescaped[:0], nil
	p.signs.find(text)
	if end := skipSpace(text, p.value("", skipSpace(text, 0), 1)); end < len(text) {
		p.expected("the end", end)
	}
	if p.err != nil {
		return nil, p.err
	}
	return &p.values[0], nil
}

// fail keeps the first error, and returns the place at which all parsing stops.
func (p *Parser) fail(err error) int {
	if p.err == nil {
		p.err = err
	}
	return len(p.text)
}

func (p *Parser) expected(what string, at int) int {
	switch {
	case p.err != nil:
		return len(p.text)
	case at >= len(p.text):
		return p.fail(errors.New("it ends where " + what + " should be"))
	}
	return p.fail(fmt.Errorf("expected %s at byte %d", what, at+1))
}

// add fills the value in place, which is faster than a copy.
func (p *Parser) add(key string, kind Kind, text string) *Value {
	if len(p.values) == cap(p.values) {
		p.values = append(p.values, Value{})[:len(p.values)]
	}
	p.values = p.values[:len(p.values)+1]
	v := &p.values[len(p.values)-1]
	v.parser, v.key, v.text, v.kind, v.escaped, v.next = p, key, text, kind, false, int32(len(p.values))
	return v
}

// value reads what starts at a place, and returns the place after it.
func (p *Parser) value(key string, at, depth int) int {
	text := p.text
	switch {
	case len(p.values) == MaxValues:
		return p.fail(ErrTooManyValues)
	case at >= len(text):
		return p.expected("a value", at)
	case depth > MaxDepth:
		return p.fail(fmt.Errorf("it is nested over %d deep", MaxDepth))
	case text[at] == '"':
		end, escaped := p.signs.stringEnd(at + 1)
		if end >= len(text) {
			return p.expected("a closing quote", end)
		}
		v := p.add(key, String, text[at+1:end])
		v.escaped, v.first = escaped, int32(at+1)
		return end + 1
	case text[at] == '{':
		return p.container(key, Object, '}', at, depth)
	case text[at] == '[':
		return p.container(key, Array, ']', at, depth)
	}
	kind, length := bareValue(text[at:])
	if length == 0 {
		return p.expected("a value", at)
	}
	p.add(key, kind, text[at:at+length])
	return at + length
}

func (p *Parser) container(key string, kind Kind, closer byte, start, depth int) int {
	text, index := p.text, len(p.values)
	p.add(key, kind, "")
	at := skipSpace(text, start+1)
	for more := !hasAt(text, at, closer); more; {
		var name string
		if kind == Object {
			name, at = p.key(at)
		}
		at = skipSpace(text, p.value(name, at, depth+1))
		if more = hasAt(text, at, ','); more {
			at = skipSpace(text, at+1)
		}
	}
	if !hasAt(text, at, closer) {
		return p.expected(fmt.Sprintf("',' or '%c'", closer), at)
	}
	v := &p.values[index]
	v.text, v.first, v.next = text[start:at+1], int32(index+1), int32(len(p.values))
	return at + 1
}

// key also returns the place of its value.
func (p *Parser) key(at int) (string, int) {
	text := p.text
	if !hasAt(text, at, '"') {
		return "", p.expected("a key", at)
	}
	end, escaped := p.signs.stringEnd(at + 1)
	colon := skipSpace(text, end+1)
	if !hasAt(text, colon, ':') {
		return "", p.expected("':'", colon)
	}
	key := text[at+1 : end]
	if escaped {
		key = p.unescape(at+1, end)
	}
	return key, skipSpace(text, colon+1)
}

// bareValue measures the literal or number that starts a text. The length is 0 if there is none.
func bareValue(text string) (kind Kind, length int) {
	for length < len(text) && isNumeric[text[length]] {
		length++
	}
	switch isSign := length == 1 && (text[0] == '-' || text[0] == '+'); {
	case length > 0 && !isSign:
		return Number, length
	case strings.HasPrefix(text, "null"):
		return Null, len("null")
	case strings.HasPrefix(text, "true"):
		return Bool, len("true")
	case strings.HasPrefix(text, "false"):
		return Bool, len("false")
	}
	if word := text[length:min(length+3, len(text))]; strings.EqualFold(word, "nan") || strings.EqualFold(word, "inf") {
		return Number, length + len(word)
	}
	return Null, 0
}

var isNumeric = [256]bool{
	'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true,
	'.': true, '-': true, '+': true, 'e': true, 'E': true,
}

func hasAt(text string, at int, c byte) bool { return uint(at) < uint(len(text)) && text[at] == c }

func skipSpace(text string, at int) int {
	for uint(at) < uint(len(text)) && isSpace(text[at]) {
		at++
	}
	return at
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t') }
