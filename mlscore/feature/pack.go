package feature

import "encoding/binary"

// packed features are pairs of numbers: a place in a table that many Counts share, and a count.
type packed struct {
	table *[]Feature
	pairs string
}

// A Packer shrinks Counts that are kept for long and seldom change, to about a sixth.
// Its table lives as long as any of them, so start a new one now and then. The zero value is ready.
type Packer struct {
	table  *[]Feature
	places map[Feature]int
	pairs  []byte
}

// Pack changes nothing that c's methods show. None of them may run at the same time as a later Pack.
func (p *Packer) Pack(c *Counts) {
	if len(c.features) > 0 {
		c.features, c.packed = nil, p.pack(c.features)
	}
}

func (p *Packer) pack(features []Feature) packed {
	if p.table == nil {
		p.table, p.places = new([]Feature), map[Feature]int{}
	}
	p.pairs = p.pairs[:0]
	for _, f := range features {
		count := f.Count
		f.Count = 0
		place, known := p.places[f]
		if !known {
			place = len(*p.table)
			p.places[f], *p.table = place, append(*p.table, f)
		}
		p.pairs = binary.AppendUvarint(binary.AppendUvarint(p.pairs, uint64(place)), uint64(count))
	}
	return packed{p.table, string(p.pairs)}
}

func (p packed) unpack() []Feature {
	features := make([]Feature, 0, len(p.pairs)/2)
	for pairs := []byte(p.pairs); len(pairs) > 0; {
		place, placeBytes := binary.Uvarint(pairs)
		count, countBytes := binary.Uvarint(pairs[placeBytes:])
		f := (*p.table)[place]
		f.Count, pairs = uint32(count), pairs[placeBytes+countBytes:]
		features = append(features, f)
	}
	return features
}

// open unpacks c for a change.
func (c *Counts) open() {
	if c.packed.table != nil {
		c.features, c.packed = c.packed.unpack(), packed{}
	}
}
