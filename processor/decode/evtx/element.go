package evtx

import (
	"html"
	"strings"
)

// A piece of text is a literal or, if index is not negative, one of a record's values.
type piece struct {
	literal  string
	index    int
	optional bool // a null value leaves the element out
}

// An element is a node of a template, while that is compiled.
type element struct {
	name       string
	attributes []*element
	content    []piece
	children   []*element
}

func (e *element) attribute(name string) []piece {
	for _, a := range e.attributes {
		if a.name == name {
			return a.content
		}
	}
	return nil
}

// parse gives a nameless element that holds the fragment.
func parse(o outline) (*element, error) {
	open := []*element{{}}
	into := open[0] // what takes text: the innermost element, or its last attribute
	for len(o) > 0 {
		token, argument, rest := o.next()
		o = rest
		inner := open[len(open)-1]
		switch token {
		case tokenOpen:
			if len(open) > maxDepth {
				return nil, errDeep
			}
			into = &element{name: localName(argument)}
			inner.children, open = append(inner.children, into), append(open, into)
		case tokenAttribute:
			into = &element{name: utf8String(argument)}
			inner.attributes = append(inner.attributes, into)
		case tokenCloseStart:
			into = inner
		case tokenCloseEmpty, tokenClose:
			if open = open[:len(open)-1]; len(open) == 0 {
				return nil, errBinXML
			}
			into = open[len(open)-1]
		default:
			into.content = append(into.content, newPiece(token, argument))
		}
	}
	if len(open) > 1 {
		return nil, errBinXML
	}
	return open[0], nil
}

func newPiece(token byte, argument []byte) piece {
	switch token {
	case tokenText:
		return piece{literal: utf8String(argument), index: -1}
	case tokenEntity:
		return piece{literal: html.UnescapeString("&" + utf8String(argument) + ";"), index: -1}
	}
	return piece{index: u16(argument), optional: token == tokenOptional}
}

func localName(wide []byte) string {
	name := utf8String(wide)
	return name[strings.IndexByte(name, ':')+1:]
}

func utf8String(wide []byte) string { return string(appendUTF16(nil, wide)) }
