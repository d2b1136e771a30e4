package classify

// A tree's root is its first node.
type tree []node

// A node sends the rows that pass its test to Children, and the rest to the
// node after that. A leaf has no children.
type node struct {
	_        struct{} `cbor:",toarray"`
	Test     test
	Children int32
	Value    float32 // a leaf's output
}

// A test passes the codes from Low to Low+Span: one category, or the numbers up
// to a threshold, with or without the missing ones.
type test struct {
	_         struct{} `cbor:",toarray"`
	Column    uint16
	Low, Span uint8
}

// branch is 0 for a code that passes, and otherwise 1.
func (t test) branch(code uint8) int32 { return int32(uint32(int32(t.Span)-int32(code-t.Low)) >> 31) }

func (t tree) output(codes []uint8) float64 {
	n := &t[0]
	for n.Children != 0 {
		n = &t[n.Children+n.Test.branch(codes[n.Test.Column])]
	}
	return float64(n.Value)
}

// valid trees lead only forward, so every walk ends.
func (t tree) valid(columns int) bool {
	for i, n := range t {
		leads := int(n.Children) > i && int(n.Children) < len(t)-1 && int(n.Test.Column) < columns
		if n.Children != 0 && !leads || !moderate(n.Value) {
			return false
		}
	}
	return len(t) > 0
}
