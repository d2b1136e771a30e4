package feature

import (
	"bytes"
	"fmt"
	"testing"
)

func TestPackedCountsActAsBefore(t *testing.T) {
	var packer Packer
	counted := func(from, to int, pack bool) *Counts {
		c := new(Counts)
		for i := from; i < to; i++ {
			f := newFeature(Group(i%3), fmt.Append(nil, "name", i))
			f.Count = uint32(1 + i)
			c.add(f)
		}
		if pack {
			packer.Pack(c)
		}
		return c
	}
	var stored [2][]byte
	for i, pack := range []bool{false, true} {
		sum, other := counted(0, 200, pack), counted(100, 300, pack)
		sum.Merge(other)
		if !other.Has(newFeature(0, []byte("name150")).ID) || other.Has(newFeature(0, []byte("name0")).ID) {
			t.Errorf("packed %v: Has is wrong", pack)
		}
		first, _ := sum.MarshalBinary()
		second, _ := other.MarshalBinary()
		stored[i] = append(first, second...)
	}
	if !bytes.Equal(stored[0], stored[1]) {
		t.Error("packing changed the counts")
	}
	if plain, small := counted(0, 100, false).Bytes(), counted(0, 100, true).Bytes(); small*4 > plain {
		t.Errorf("%d bytes packed into %d", plain, small)
	}
}
