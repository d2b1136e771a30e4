package lang

import (
	"fmt"

	"github.com/expr-lang/expr/ast"
)

// quantifier reads anyOf(...) as Or and allOf(...) as And. The members are nil for other syntax.
func quantifier(syntax ast.Node) (Op, []ast.Node) {
	call, ok := syntax.(*ast.CallNode)
	if !ok || len(call.Arguments) == 0 {
		return Or, nil
	}
	members := call.Arguments
	if list, ok := members[0].(*ast.ArrayNode); ok && len(members) == 1 && len(list.Nodes) > 0 {
		members = list.Nodes
	}
	switch name, _ := call.Callee.(*ast.IdentifierNode); {
	case name != nil && name.Value == "anyOf":
		return Or, members
	case name != nil && name.Value == "allOf":
		return And, members
	}
	return Or, nil
}

// forEach makes a test of its left side, or of each value that is quantified there.
func (r *reader) forEach(left ast.Node, test func(left ast.Node) *Node) *Node {
	op, members := quantifier(left)
	if members == nil {
		return test(left)
	}
	tests := make([]*Node, 0, len(members))
	for _, member := range members {
		if r.err == nil {
			tests = append(tests, test(member))
		}
	}
	return Join(op, tests...)
}

func isLiteral(syntax ast.Node) bool {
	switch syntax.(type) {
	case *ast.StringNode, *ast.ArrayNode:
		return true
	}
	_, named := isReference(syntax)
	_, members := quantifier(syntax)
	return named || members != nil
}

// search tests a value against any of some literals, or against allOf them.
func (r *reader) search(op Op, left, right ast.Node) *Node {
	subject := r.searched(left)
	if quantity, members := quantifier(right); members != nil {
		list := &ast.ArrayNode{Nodes: members}
		list.SetLocation(right.Location())
		if right = list; quantity == And {
			return r.allOf(op, subject, list)
		}
	}
	return r.anyOf(op, subject, r.texts(right, op))
}

func (r *reader) allOf(op Op, subject *Node, list ast.Node) *Node {
	var tests []*Node
	for _, text := range r.texts(list, op) {
		tests = append(tests, r.anyOf(op, subject, []string{text}))
	}
	if len(tests) == 0 {
		return r.fail(list, "all of an empty list would match every event", "list the texts to look for")
	}
	return Join(And, tests...)
}

// texts reads a literal, a named list, or a list of those, for a test of the given kind.
func (r *reader) texts(syntax ast.Node, op Op) []string {
	list, ok := syntax.(*ast.ArrayNode)
	if !ok {
		return r.listItem(syntax, op)
	}
	texts := make([]string, 0, len(list.Nodes))
	for _, item := range list.Nodes {
		texts = append(texts, r.listItem(item, op)...)
	}
	return texts
}

func (r *reader) listItem(item ast.Node, op Op) []string {
	var texts []string
	name, named := isReference(item)
	if s, ok := item.(*ast.StringNode); ok {
		texts = []string{r.literal(s)}
	} else if named {
		texts = r.namedList(item, name)
	} else {
		r.fail(item, "quoted text is needed here", "write 'text', ['a', 'b'] or $name")
	}
	if r.spent.texts += len(texts); r.err != nil || r.spent.texts > maxTexts {
		r.fail(item, fmt.Sprintf("the condition's lists hold over %d texts", maxTexts), "split the rule")
		return nil
	}
	for _, text := range texts {
		if err := checkPattern(op, text); err != nil && named {
			r.fail(item, "in "+name+": "+err.Error(), "")
		} else if err != nil {
			r.fail(item, err.Error(), "")
		}
	}
	return texts
}
