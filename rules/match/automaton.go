package match

import "github.com/valence-siem/valence/rules/lang"

// maxRowCells bounds an automaton's table, which then stays in the processor's cache.
const maxRowCells = 1 << 17

// An automaton finds every literal that a text contains, in one pass (Aho and
// Corasick). A search spends nearly all its time near the root, so only those
// states get a full row of transitions; the deep ones keep the trie's compact form.
type automaton struct {
	*trie
	class   [256]uint8 // a byte's place in a row; both cases of a letter share one
	width   int32
	shallow int32   // the states below this have rows
	rows    []int32 // of cells
	fail    []int32 // by state: the state of its longest proper suffix
	shorter []int32 // by literal: the longest other literal that ends it
	filter  filter  // nil if the literals are too short or too many
}

// A filter is much quicker than an automaton, and rules most of a text out.
type filter interface {
	// firstSuspect returns the first span in which a literal may start.
	firstSuspect(text string) (from, through int, found bool)
}

func newFilter(entries []entry) filter {
	if c := newComb(entries); c != nil {
		return c
	}
	if s := newSieve(entries); s != nil {
		return s
	}
	return nil
}

// newAutomaton returns nil for no entries. No literal may be empty.
func newAutomaton(entries []entry) *automaton {
	if len(entries) == 0 {
		return nil
	}
	a := &automaton{trie: newTrie(entries), width: 1, filter: newFilter(entries)}
	for _, c := range a.label[1:] {
		if a.class[c] == 0 {
			a.class[c] = uint8(a.width) // no label is an upper-case letter, so this fits
			a.width++
		}
	}
	copy(a.class['A':'Z'+1], a.class['a':])
	states := int32(len(a.label))
	a.shallow = min(states, maxRowCells/a.width)
	a.rows = make([]int32, a.shallow*a.width)
	a.fail = make([]int32, states)
	a.shorter = make([]int32, len(a.atoms))
	for state := range states {
		a.linkChildren(state)
	}
	return a
}

// linkChildren relies on breadth-first order: every shallower state is complete.
// It also makes each child's literal the longest that ends there, its own or not.
func (a *automaton) linkChildren(state int32) {
	var row []int32
	if state < a.shallow {
		row = a.rows[state*a.width:][:a.width]
		copy(row, a.rows[a.fail[state]*a.width:])
	}
	for child := a.firstChild[state]; child < a.firstChild[state+1]; child++ {
		if state != 0 {
			a.fail[child] = a.next(a.fail[state], a.label[child])
		}
		if suffix := a.literal[a.fail[child]]; a.literal[child] == 0 {
			a.literal[child] = suffix
		} else {
			a.shorter[a.literal[child]] = suffix
		}
		if row != nil {
			row[a.class[a.label[child]]] = a.cell(child)
		}
	}
}

// cell is where a state's row starts, or the state's complement if a search has
// more to do there than follow that row.
func (a *automaton) cell(state int32) int32 {
	if state < a.shallow && a.literal[state] == 0 {
		return state * a.width
	}
	return ^state
}

func (a *automaton) next(state int32, c byte) int32 {
	for state >= a.shallow {
		if child := a.child(state, lang.LowerASCII(c)); child != 0 {
			return child
		}
		state = a.fail[state]
	}
	cell := a.rows[state*a.width+int32(a.class[c])]
	if cell < 0 {
		return ^cell
	}
	return cell / a.width
}

// appendContained appends the atoms of each literal in the text, once for each literal.
func (a *automaton) appendContained(atoms []int32, text string, found *marks) []int32 {
	found.reset(len(a.atoms))
	if a.filter == nil {
		atoms, _ = a.run(atoms, text, len(text), found)
		return atoms
	}
	for {
		from, through, suspect := a.filter.firstSuspect(text)
		if !suspect {
			return atoms
		}
		atoms, text = a.run(atoms, text[from:], through-from, found)
	}
}

// run searches at least `least` bytes, and then until no literal is under way.
func (a *automaton) run(atoms []int32, text string, least int, found *marks) (_ []int32, rest string) {
	for state, at := int32(0), 0; at < len(text); {
		if state < a.shallow {
			state, at = a.glide(state, text, at, least)
		} else {
			state, at = a.next(state, text[at]), at+1
		}
		for literal := a.literal[state]; literal != 0 && found.add(literal); literal = a.shorter[literal] {
			atoms = append(atoms, a.atoms[literal]...)
		}
		if at > least && state == 0 {
			return atoms, text[at:]
		}
	}
	return atoms, ""
}

// glide follows rows up to a state that needs more, and returns it with the next
// byte's place. Where the search is over, that state is the root.
func (a *automaton) glide(state int32, text string, at, least int) (int32, int) {
	rows, cell := a.rows, int(state*a.width)
	for ; at < len(text); at++ {
		if cell = int(rows[cell+int(a.class[text[at]])]); cell < 0 {
			return int32(^cell), at + 1
		}
		if at >= least && cell == 0 {
			return 0, at + 1
		}
	}
	return 0, at
}
