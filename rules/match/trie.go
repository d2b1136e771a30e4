package match

import (
	"slices"
	"strings"

	"github.com/valence-siem/valence/rules/lang"
)

// An entry says that finding a folded literal makes an atom true.
type entry struct {
	literal string
	atom    int32
}

// A trie holds literals at nine bytes a state. States are numbered breadth
// first from the root, 0, so the children of each lie side by side.
type trie struct {
	firstChild []int32   // by state, and one more; the next state's marks the end
	label      []byte    // by state: the byte that leads to it
	literal    []int32   // by state: the literal that ends here, from 1, or 0
	atoms      [][]int32 // by literal
}

// newTrie returns nil for no entries.
func newTrie(entries []entry) *trie {
	if len(entries) == 0 {
		return nil
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.literal, b.literal) })
	t := &trie{label: []byte{0}, atoms: [][]int32{nil}}
	level, deeper := [][]entry{entries}, [][]entry(nil)
	for depth := 0; len(level) > 0; depth++ {
		for _, below := range level {
			deeper = t.addState(below, depth, deeper)
		}
		level, deeper = deeper, level[:0]
	}
	t.firstChild = append(t.firstChild, int32(len(t.label)))
	return t
}

// addState takes the sorted entries that pass through a state, and appends each child's share.
func (t *trie) addState(entries []entry, depth int, children [][]entry) [][]entry {
	var ending []int32
	for ; len(entries) > 0 && len(entries[0].literal) == depth; entries = entries[1:] {
		ending = append(ending, entries[0].atom)
	}
	literal := 0
	if ending != nil {
		literal, t.atoms = len(t.atoms), append(t.atoms, ending)
	}
	t.literal = append(t.literal, int32(literal))
	t.firstChild = append(t.firstChild, int32(len(t.label)))
	for len(entries) > 0 {
		label, count := entries[0].literal[depth], 1
		for count < len(entries) && entries[count].literal[depth] == label {
			count++
		}
		t.label = append(t.label, label)
		children, entries = append(children, entries[:count]), entries[count:]
	}
	return children
}

// child returns 0 if the byte leads nowhere.
func (t *trie) child(state int32, c byte) int32 {
	first := t.firstChild[state]
	for i, label := range t.label[first:t.firstChild[state+1]] {
		if label == c {
			return first + int32(i)
		}
	}
	return 0
}

// appendEqual appends the atoms of the literal that is the whole text.
func (t *trie) appendEqual(atoms []int32, text string) []int32 {
	state := int32(0)
	for i := range len(text) {
		if state = t.child(state, lang.LowerASCII(text[i])); state == 0 {
			return atoms
		}
	}
	return append(atoms, t.atoms[t.literal[state]]...)
}

// appendAlong appends the atoms of each literal met on a walk from one end of the text.
func (t *trie) appendAlong(atoms []int32, text string, at, direction int) []int32 {
	for state := int32(0); ; at += direction {
		if literal := t.literal[state]; literal != 0 {
			atoms = append(atoms, t.atoms[literal]...)
		}
		if uint(at) >= uint(len(text)) {
			return atoms
		}
		if state = t.child(state, lang.LowerASCII(text[at])); state == 0 {
			return atoms
		}
	}
}
