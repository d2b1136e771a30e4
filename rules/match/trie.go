package match

import (
	"slices"
	"strings"

	"github.com/valence-siem/valence/mappings"
)

// An entry says that finding a folded literal makes an atom true.
type entry struct {
	literal string
	atom    int32
}

// A trie holds literals. Its root is state 0, and the children of a state lie side by side.
type trie struct {
	states   []state
	label    []byte    // by state: the byte that leads to it
	literals []literal // from 1
	atoms    []int32
}

type state struct {
	first, end int32 // its children
	literal    int32 // that ends here, or 0
	fail       int32 // in an automaton: the state of its longest proper suffix
}

type literal struct {
	first, end int32 // its atoms
	shorter    int32 // in an automaton: the longest other literal that ends it
}

// A branch is the sorted entries that pass through a state.
type branch struct {
	state, depth int
	entries      []entry
}

// newTrie returns nil for no entries. The first states, as many as broad, are numbered breadth
// first. The rest are numbered depth first, so that a walk along one literal stays in the cache.
func newTrie(entries []entry, broad int) *trie {
	if len(entries) == 0 {
		return nil
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.literal, b.literal) })
	size := 1
	for _, e := range entries {
		size += len(e.literal)
	}
	t := &trie{states: make([]state, 1, size), label: make([]byte, 1, size), literals: []literal{{}}}
	for pending := []branch{{entries: entries}}; len(pending) > 0; {
		if last := len(pending) - 1; pending[0].state < broad {
			pending = t.expand(pending[0], pending[1:])
		} else {
			pending = t.expand(pending[last], pending[:last])
		}
	}
	return t
}

// expand gives a state its literal and its children, and appends their branches.
func (t *trie) expand(b branch, pending []branch) []branch {
	entries, firstAtom := b.entries, len(t.atoms)
	for ; len(entries) > 0 && len(entries[0].literal) == b.depth; entries = entries[1:] {
		t.atoms = append(t.atoms, entries[0].atom)
	}
	s := state{first: int32(len(t.states))}
	if len(t.atoms) > firstAtom {
		s.literal = int32(len(t.literals))
		t.literals = append(t.literals, literal{first: int32(firstAtom), end: int32(len(t.atoms))})
	}
	for len(entries) > 0 {
		label, count := entries[0].literal[b.depth], 1
		for count < len(entries) && entries[count].literal[b.depth] == label {
			count++
		}
		pending, entries = append(pending, branch{len(t.states), b.depth + 1, entries[:count]}), entries[count:]
		t.states, t.label = append(t.states, state{}), append(t.label, label)
	}
	s.end = int32(len(t.states))
	t.states[b.state] = s
	return pending
}

// child returns 0 if the byte leads nowhere.
func (t *trie) child(state int32, c byte) int32 {
	s := &t.states[state]
	for child := s.first; child < s.end; child++ {
		if t.label[child] == c {
			return child
		}
	}
	return 0
}

// appendAtoms copies one by one, since a literal seldom has more than one.
func (t *trie) appendAtoms(atoms []int32, literal int32) []int32 {
	for l, i := &t.literals[literal], t.literals[literal].first; i < l.end; i++ {
		atoms = append(atoms, t.atoms[i])
	}
	return atoms
}

// appendEqual appends the atoms of the literal that is the whole text.
func (t *trie) appendEqual(atoms []int32, text string) []int32 {
	state := int32(0)
	for i := range len(text) {
		if state = t.child(state, mappings.LowerASCII(text[i])); state == 0 {
			return atoms
		}
	}
	return t.appendAtoms(atoms, t.states[state].literal)
}

// appendAlong appends the atoms of each literal met on a walk from one end of the text.
func (t *trie) appendAlong(atoms []int32, text string, at, direction int) []int32 {
	for state := int32(0); ; at += direction {
		if literal := t.states[state].literal; literal != 0 {
			atoms = t.appendAtoms(atoms, literal)
		}
		if uint(at) >= uint(len(text)) {
			return atoms
		}
		if state = t.child(state, mappings.LowerASCII(text[at])); state == 0 {
			return atoms
		}
	}
}
