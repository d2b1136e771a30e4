package sigma

import (
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/valence-siem/valence/rules"
)

type kind uint8

const (
	null kind = iota
	scalar
	list
	mapping
)

// A node is YAML as Sigma reads it: a scalar is the text that was written, so
// 0x1010, 010 and yes are not turned into other spellings of a number or truth.
type node struct {
	kind   kind
	text   string
	keys   []*node // of a mapping, beside values
	values []*node
	at     rules.Position
}

// get finds a key of the rule's structure, in any letter case.
func (n *node) get(key string) *node {
	for i, k := range n.keys {
		if strings.EqualFold(k.text, key) && n.values[i].kind != null {
			return n.values[i]
		}
	}
	return nil
}

// with returns a scalar in the node's place.
func (n *node) with(text string) *node { return &node{kind: scalar, text: text, at: n.at} }

// items gives a list's members, or any other node as a list of one.
func (n *node) items() []*node {
	if n.kind == list {
		return n.values
	}
	return []*node{n}
}

func (n *node) textOf(key string) (string, error) {
	value := n.get(key)
	switch {
	case value == nil:
		return "", nil
	case value.kind != scalar:
		return "", value.fault("%s must be text", key)
	}
	return strings.TrimSpace(value.text), nil
}

// textsOf reads a key that holds one text or a list of them.
func (n *node) textsOf(key string) ([]string, error) {
	value := n.get(key)
	if value == nil {
		return nil, nil
	}
	var texts []string
	for _, item := range value.items() {
		if item.kind != scalar {
			return nil, item.fault("%s must be text, or a list of texts", key)
		}
		texts = append(texts, strings.TrimSpace(item.text))
	}
	return texts, nil
}

// prose gives an attribute's lines. YAML takes an unquoted line with a colon
// in it for a map, which is no reason to refuse a rule.
func (n *node) prose() []string {
	if n == nil || n.kind == null {
		return nil
	}
	if n.kind == scalar {
		return []string{strings.TrimSpace(n.text)}
	}
	var lines []string
	for i, value := range n.values {
		if n.kind == mapping {
			lines = append(lines, strings.TrimSpace(n.keys[i].text+": "+strings.Join(value.prose(), ", ")))
		} else {
			lines = append(lines, value.prose()...)
		}
	}
	return lines
}

// readTree expects anchors, aliases and merge keys to be resolved already.
func readTree(file string, source ast.Node) *node {
	token := source.GetToken()
	n := &node{kind: scalar, text: token.Value, at: rules.Position{File: file, Line: token.Position.Line, Column: token.Position.Column}}
	switch s := source.(type) {
	case *ast.NullNode:
		n.kind, n.text = null, ""
	case *ast.StringNode:
		n.text = s.Value
	case *ast.LiteralNode:
		n.text = s.Value.Value
	case *ast.TagNode:
		if s.Value.Type() != ast.NullType || token.Value != "!!str" {
			return readTree(file, s.Value)
		}
		n.text = s.Value.GetToken().Value
	case *ast.SequenceNode:
		n.kind, n.text = list, ""
		for _, item := range s.Values {
			n.values = append(n.values, readTree(file, item))
		}
	case *ast.MappingNode:
		n.kind, n.text = mapping, ""
		for _, pair := range s.Values {
			n.keys, n.values = append(n.keys, readTree(file, pair.Key)), append(n.values, readTree(file, pair.Value))
		}
		if len(n.keys) > 0 {
			n.at = n.keys[0].at
		}
	}
	return n
}
