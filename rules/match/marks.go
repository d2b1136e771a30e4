package match

// marks is a set of small numbers that empties in constant time.
type marks struct {
	round  uint32
	rounds []uint32 // by number: the round in which it was last added
}

// reset empties the set, and makes room for the numbers below size.
func (m *marks) reset(size int) {
	m.round++
	if size > len(m.rounds) || m.round == 0 {
		m.rounds, m.round = make([]uint32, max(size, len(m.rounds))), 1
	}
}

func (m *marks) has(number int32) bool { return m.rounds[number] == m.round }

// add reports whether the number is new.
func (m *marks) add(number int32) bool {
	isNew := !m.has(number)
	m.rounds[number] = m.round
	return isNew
}
