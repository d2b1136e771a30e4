package lang

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
)

// A Mention is where a condition first names a field, as it is written there.
type Mention struct {
	Field        string
	Line, Column int
}

// Mentions lists up to limit fields that the condition itself names without
// quotes. It serves for a faulty condition too, if the syntax is sound.
func Mentions(condition string, limit int) []Mention {
	r := reader{spent: &expense{}}
	text, tree, err := r.syntaxOf(condition)
	if err != nil {
		return nil
	}
	var mentions []Mention
	for pending := []ast.Node{tree}; len(pending) > 0 && len(mentions) < limit; {
		syntax := pending[len(pending)-1]
		pending = append(pending[:len(pending)-1], operandsBackward(syntax)...)
		name, ok := r.dottedName(syntax)
		if !ok || strings.HasPrefix(name, "$") || IsConstant(name) || slices.ContainsFunc(mentions, func(m Mention) bool { return m.Field == name }) {
			continue
		}
		for member, ok := syntax.(*ast.MemberNode); ok; member, ok = syntax.(*ast.MemberNode) {
			syntax = member.Node
		}
		at := errorAt(condition, text.offset(syntax.Location().From), "", "")
		mentions = append(mentions, Mention{name, at.Line, at.Column})
	}
	return mentions
}

func operandsBackward(syntax ast.Node) []ast.Node {
	var operands []ast.Node
	switch s := syntax.(type) {
	case *ast.UnaryNode:
		return []ast.Node{s.Node}
	case *ast.BinaryNode:
		return []ast.Node{s.Right, s.Left}
	case *ast.CallNode:
		operands = slices.Clone(s.Arguments)
	case *ast.BuiltinNode:
		operands = slices.Clone(s.Arguments)
	case *ast.ArrayNode:
		operands = slices.Clone(s.Nodes)
	}
	slices.Reverse(operands)
	return operands
}
