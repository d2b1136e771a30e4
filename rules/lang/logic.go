package lang

import "slices"

// Constant returns the condition that is always true or always false.
func Constant(value bool) *Node {
	if value {
		return &Node{Op: True}
	}
	return &Node{Op: False}
}

// Join combines conditions with And or Or, flattened and without constants.
func Join(op Op, conditions ...*Node) *Node {
	neutral, decisive := True, False
	if op == Or {
		neutral, decisive = False, True
	}
	args := make([]*Node, 0, len(conditions))
	for _, c := range conditions {
		switch c.Op {
		case decisive:
			return c
		case neutral:
		case op:
			args = append(args, c.Args...)
		default:
			args = append(args, c)
		}
	}
	switch len(args) {
	case 0:
		return &Node{Op: neutral}
	case 1:
		return args[0]
	}
	return &Node{Op: op, Args: args}
}

func negate(n *Node) *Node {
	switch n.Op {
	case True, False:
		return Constant(n.Op == False)
	case Not:
		return n.Args[0]
	}
	return &Node{Op: Not, Args: []*Node{n}}
}

// Given returns what is left of a condition once some tests have answers.
func (n *Node) Given(answers map[*Node]bool) *Node {
	if len(answers) == 0 {
		return n
	}
	return n.rewrite(true, func(part *Node, _ bool) *Node {
		if answer, known := answers[part]; known {
			return Constant(answer)
		}
		return nil
	})
}

// Without returns the condition for a kind of event that never records some
// fields. It is true only if the whole is true whatever those fields would have
// held, so that an exclusion which cannot be checked lets no false match through.
// A group that asks for `F != nil` has allowed for the gap, and is plainly false.
func (n *Node) Without(lacks func(field string) bool) *Node {
	unknown := func(test *Node) bool {
		for part := range test.All() {
			if part.Op == Field && lacks(part.Name) {
				return true
			}
		}
		return false
	}
	asksForPresence := func(part *Node) bool { return part.Op == Present && unknown(part) }
	return n.rewrite(true, func(part *Node, positive bool) *Node {
		switch {
		case part.Op == Not && part.Name == unless:
			return negate(part.Args[0].Without(lacks))
		case part.IsTest() && unknown(part):
			return Constant(!positive)
		case part.Op == And && slices.ContainsFunc(part.Args, asksForPresence):
			return Constant(false)
		}
		return nil
	})
}

// rewrite puts in the parts for which replace returns a node. A part is positive
// under an even number of negations. Unchanged parts are shared, not copied.
func (n *Node) rewrite(positive bool, replace func(part *Node, positive bool) *Node) *Node {
	if replacement := replace(n, positive); replacement != nil {
		return replacement
	}
	if n.IsTest() {
		return n
	}
	var args []*Node
	for i, arg := range n.Args {
		if rewritten := arg.rewrite(positive != (n.Op == Not), replace); rewritten != arg {
			if args == nil {
				args = slices.Clone(n.Args)
			}
			args[i] = rewritten
		}
	}
	switch {
	case args == nil:
		return n
	case n.Op == Not:
		return negate(args[0])
	}
	return Join(n.Op, args...)
}
