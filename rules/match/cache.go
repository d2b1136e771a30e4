package match

import "github.com/zeebo/xxh3"

const (
	cacheSlots     = 1 << 13
	cacheTextBytes = 1 << 20
	cacheAtoms     = 1 << 17
	maxCachedBytes = 16 << 10
	maxCachedAtoms = 1 << 10
)

// A cache remembers the answers for texts, since logs repeat theirs endlessly.
// It keeps each text, so a hash collision cannot change an answer. When it is
// full it starts afresh, which bounds it at under 2 MiB.
type cache struct {
	slots [cacheSlots]slot
	texts []byte
	atoms []int32
}

type slot struct {
	owner         uint32 // never 0 in a used slot
	textAt        uint32
	atomsAt       uint32
	length, count uint16
}

// find returns what was stored for an owner and a text, or else the slot in
// which to store it. That slot is nil for a text too long to keep.
func (c *cache) find(owner uint32, text string) (atoms []int32, found bool, vacancy *slot) {
	if len(text) > maxCachedBytes {
		return nil, false, nil
	}
	s := &c.slots[(uint32(xxh3.HashString(text))+owner)%cacheSlots]
	if s.owner == owner && string(c.texts[s.textAt:][:s.length]) == text {
		return c.atoms[s.atomsAt:][:s.count], true, nil
	}
	return nil, false, s
}

func (c *cache) store(vacancy *slot, owner uint32, text string, atoms []int32) {
	if vacancy == nil || len(atoms) > maxCachedAtoms {
		return
	}
	if len(c.texts)+len(text) > cacheTextBytes || len(c.atoms)+len(atoms) > cacheAtoms {
		clear(c.slots[:])
		c.texts, c.atoms = c.texts[:0], c.atoms[:0]
	}
	*vacancy = slot{owner, uint32(len(c.texts)), uint32(len(c.atoms)), uint16(len(text)), uint16(len(atoms))}
	c.texts, c.atoms = append(c.texts, text...), append(c.atoms, atoms...)
}
