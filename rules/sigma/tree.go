package sigma

import (
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/valence-siem/valence/rules"
)

// maxNodes bounds a document with its aliases written out. SigmaHQ's largest
// rule has under 5,000.
const maxNodes = 200_000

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
	size   int // of the whole subtree, counting a long scalar as several nodes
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

type treeReader struct{ anchors map[string]*node }

func readTree(body ast.Node) (*node, error) {
	return treeReader{anchors: map[string]*node{}}.read(body)
}

func (r treeReader) read(source ast.Node) (*node, error) {
	n := &node{size: 1, at: rules.Position{Line: 1, Column: 1}}
	if source == nil || source.GetToken() == nil {
		return n, nil
	}
	token := source.GetToken()
	n.at = rules.Position{Line: token.Position.Line, Column: token.Position.Column}
	switch s := source.(type) {
	case *ast.NullNode, *ast.CommentGroupNode:
	case *ast.StringNode:
		n.setText(s.Value)
	case *ast.LiteralNode:
		n.setText(s.Value.Value)
	case *ast.MappingKeyNode:
		return r.read(s.Value)
	case *ast.TagNode:
		if _, isNull := s.Value.(*ast.NullNode); !isNull || token.Value != "!!str" {
			return r.read(s.Value)
		}
		n.setText(s.Value.GetToken().Value)
	case *ast.AnchorNode:
		value, err := r.read(s.Value)
		r.anchors[s.Name.GetToken().Value] = value
		return value, err
	case *ast.AliasNode:
		if value := r.anchors[s.Value.GetToken().Value]; value != nil {
			return value, nil
		}
		return nil, n.fault("YAML reads *%s as an alias, and there is no such anchor", s.Value.GetToken().Value).hint("quote a value that starts with a wildcard")
	case *ast.SequenceNode:
		return n, r.readList(n, s.Values)
	case *ast.MappingNode:
		return n, r.readMapping(n, s.Values)
	case *ast.MappingValueNode:
		return n, r.readMapping(n, []*ast.MappingValueNode{s})
	default:
		n.setText(token.Value)
	}
	return n, nil
}

func (n *node) setText(text string) {
	n.kind, n.text, n.size = scalar, text, 1+len(text)/64
}

func (r treeReader) readList(n *node, items []ast.Node) error {
	n.kind = list
	for _, item := range items {
		value, err := r.read(item)
		if err != nil {
			return err
		}
		if err := n.grow(value); err != nil {
			return err
		}
		n.values = append(n.values, value)
	}
	return nil
}

func (r treeReader) readMapping(n *node, pairs []*ast.MappingValueNode) error {
	n.kind = mapping
	var merged []*node
	for i, pair := range pairs {
		key, err := r.read(pair.Key)
		if err != nil {
			return err
		}
		value, err := r.read(pair.Value)
		if err != nil {
			return err
		}
		if i == 0 {
			n.at = key.at
		}
		if err := n.grow(key, value); err != nil {
			return err
		}
		if pair.Key.IsMergeKey() {
			merged = append(merged, value.items()...)
		} else {
			n.keys, n.values = append(n.keys, key), append(n.values, value)
		}
	}
	return n.merge(merged)
}

// merge applies YAML's << key: the map's own keys win, then the earlier source's.
func (n *node) merge(sources []*node) error {
	if i := slices.IndexFunc(sources, func(s *node) bool { return s.kind != mapping }); i >= 0 {
		return sources[i].fault("<< merges only maps")
	}
	if len(sources) == 0 {
		return nil
	}
	taken := map[string]bool{}
	for _, key := range n.keys {
		taken[key.text] = true
	}
	for _, source := range sources {
		for i, key := range source.keys {
			if !taken[key.text] {
				taken[key.text] = true
				n.keys, n.values = append(n.keys, key), append(n.values, source.values[i])
			}
		}
	}
	return nil
}

func (n *node) grow(children ...*node) error {
	for _, child := range children {
		n.size += child.size
	}
	if n.size > maxNodes {
		return n.fault("the rule has more than %d values", maxNodes).hint("split it into several rules")
	}
	return nil
}
