package lang

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/expr-lang/expr/ast"
)

func isNot(s *ast.UnaryNode) bool { return s.Operator == "not" || s.Operator == "!" }

func (r *reader) unary(s *ast.UnaryNode) *Node {
	if isNot(s) {
		return negate(r.condition(s.Node))
	}
	n := r.number(s.Node)
	if n.Op == Integer && s.Operator == "-" {
		return &Node{Op: Integer, Integers: []int{-n.Integers[0]}}
	}
	return &Node{Op: Arithmetic, Name: s.Operator, Args: []*Node{{Op: Integer, Integers: []int{0}}, n}}
}

func (r *reader) binary(s *ast.BinaryNode) *Node {
	switch s.Operator {
	case "and", "&&":
		return r.chain(And, s)
	case "or", "||":
		return r.chain(Or, s)
	case "+", "-", "*", "/", "%", "**":
		return &Node{Op: Arithmetic, Name: s.Operator, Args: []*Node{r.number(s.Left), r.number(s.Right)}}
	}
	// expr reads `not F == 'x'` as `(not F) == 'x'`, which could mean nothing here.
	left, negated := s.Left, false
	for u, ok := left.(*ast.UnaryNode); ok && isNot(u); u, ok = left.(*ast.UnaryNode) {
		left, negated = u.Node, !negated
	}
	n := r.forEach(left, func(left ast.Node) *Node { return r.test(s, left) })
	if negated {
		return negate(n)
	}
	return n
}

// chain reads `a or b or c` in a loop, so that its length does not count as depth.
func (r *reader) chain(op Op, s *ast.BinaryNode) *Node {
	operands := []ast.Node{s.Right}
	left := s.Left
	for b, ok := left.(*ast.BinaryNode); ok && b.Operator == s.Operator; b, ok = left.(*ast.BinaryNode) {
		operands, left = append(operands, b.Right), b.Left
	}
	conditions := []*Node{r.condition(left)}
	for _, operand := range slices.Backward(operands) {
		r.resume()
		conditions = append(conditions, r.condition(operand))
	}
	return Join(op, conditions...)
}

func (r *reader) test(s *ast.BinaryNode, left ast.Node) *Node {
	switch s.Operator {
	case "==":
		return r.equals(left, s.Right)
	case "!=":
		return negate(r.equals(left, s.Right))
	case "<", "<=", ">", ">=":
		return compare(s.Operator, r.number(left), r.number(s.Right))
	case "in":
		return r.in(left, s.Right)
	case "contains":
		return r.textTest(Contains, left, s.Right)
	case "startsWith":
		return r.textTest(StartsWith, left, s.Right)
	case "endsWith":
		return r.textTest(EndsWith, left, s.Right)
	case "matches":
		return r.search(Matches, left, s.Right)
	}
	return r.fail(s, fmt.Sprintf("unknown operator %q", s.Operator), operatorHint)
}

func compare(operator string, left, right *Node) *Node {
	return &Node{Op: Compare, Name: operator, Args: []*Node{left, right}}
}

func (r *reader) equals(left, right ast.Node) *Node {
	switch left.(type) {
	case *ast.StringNode, *ast.IntegerNode, *ast.BoolNode, *ast.NilNode:
		left, right = right, left
	}
	return r.oneOf(left, []ast.Node{right})
}

func (r *reader) in(left, right ast.Node) *Node {
	if list, ok := right.(*ast.ArrayNode); ok {
		return r.oneOf(left, list.Nodes)
	}
	if _, ok := isReference(right); ok {
		return r.oneOf(left, []ast.Node{right})
	}
	if span, ok := right.(*ast.BinaryNode); ok && span.Operator == ".." {
		n := r.number(left)
		return Join(And, compare(">=", n, r.number(span.Left)), compare("<=", n, r.number(span.Right)))
	}
	return r.fail(right, "in needs a list or a range", "write F in ['a', 'b'] or F in 1..1023; to search text, use contains")
}

// oneOf compares a value with each item in the way that the item's type asks for.
func (r *reader) oneOf(left ast.Node, items []ast.Node) *Node {
	subject := r.value(left)
	var texts []string
	var integers []int
	var tests []*Node
	for _, item := range items {
		if _, ok := isReference(item); ok {
			tests = append(tests, r.anyOf(Equals, r.asText(left, subject), r.texts(item, Equals)))
			continue
		}
		if _, isNil := item.(*ast.NilNode); isNil {
			tests = append(tests, negate(&Node{Op: Present, Args: []*Node{r.textValue(left)}}))
			continue
		}
		if b, ok := item.(*ast.BoolNode); ok && subject.isText() {
			tests = append(tests, &Node{Op: Equals, Args: []*Node{subject}, Texts: []string{strconv.FormatBool(b.Value)}})
			continue
		}
		switch other := r.value(item); {
		case !subject.isText():
			tests = append(tests, compare("==", subject, r.asNumber(item, other)))
		case other.Op == Text:
			texts = append(texts, other.Texts[0])
		case other.Op == Integer:
			integers = append(integers, other.Integers[0])
		case other.isText():
			tests = append(tests, &Node{Op: Equals, Exact: r.exact, Args: []*Node{subject, other}})
		default:
			tests = append(tests, compare("==", subject, other))
		}
	}
	if len(integers) > 0 {
		tests = append(tests, &Node{Op: IntegerIn, Args: []*Node{subject}, Integers: integers})
	}
	return Join(Or, append(tests, r.anyOf(Equals, subject, texts))...)
}

func (r *reader) textTest(op Op, left, right ast.Node) *Node {
	if isLiteral(right) {
		return r.search(op, left, right)
	}
	subject, other := r.textValue(left), r.textValue(right)
	if other.Op == Text { // a named condition's argument
		return r.anyOf(op, subject, other.Texts)
	}
	return &Node{Op: op, Exact: r.exact, Args: []*Node{subject, other}}
}

func (r *reader) anyOf(op Op, subject *Node, texts []string) *Node {
	if len(texts) == 0 {
		return Constant(false)
	}
	return &Node{Op: op, Exact: r.exact, Args: []*Node{subject}, Texts: texts}
}
