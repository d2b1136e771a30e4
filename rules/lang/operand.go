package lang

import "github.com/expr-lang/expr/ast"

// value reads one text or number.
func (r *reader) value(syntax ast.Node) *Node { return r.asValue(syntax, r.read(syntax)) }

func (r *reader) asValue(syntax ast.Node, n *Node) *Node {
	switch {
	case n.isCondition():
		return r.fail(syntax, "this is a test where a value is needed", "join tests with and, or and not")
	case n.Op == AnyField:
		return r.fail(syntax, "anyField() cannot stand here", "search it for quoted text, as in anyField() contains 'text'")
	}
	return n
}

func (r *reader) textValue(syntax ast.Node) *Node { return r.asText(syntax, r.read(syntax)) }

func (r *reader) asText(syntax ast.Node, n *Node) *Node {
	if !r.asValue(syntax, n).isText() {
		return r.fail(syntax, "this is a number where text is needed", "put text in quotes")
	}
	return n
}

// searched reads the left side of a test against literals, which may be anyField().
func (r *reader) searched(syntax ast.Node) *Node {
	n := r.read(syntax)
	if n.Op == AnyField {
		return n
	}
	return r.asText(syntax, n)
}

// number reads a number, or a field that is to be read as one.
func (r *reader) number(syntax ast.Node) *Node { return r.asNumber(syntax, r.value(syntax)) }

func (r *reader) asNumber(syntax ast.Node, n *Node) *Node {
	if n.Op == Text {
		return r.fail(syntax, "this is text where a number is needed", "write numbers without quotes")
	}
	return n
}
