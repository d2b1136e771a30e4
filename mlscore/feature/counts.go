package feature

import (
	"slices"
	"unsafe"
)

// MaxPerGroup bounds a Counts. A full group keeps its lowest IDs: a fair sample
// that does not depend on order, and a flood in one group displaces no other.
const MaxPerGroup = 256

// An Origin says whose events were counted, and from when. The baseline uses it
// to tell a window's overlapping neighbours from independent evidence.
type Origin struct {
	Entity uint32 // a hash of the host or source address
	Minute int64  // of the first event, in Unix time
}

// Counts are the features of one entity's pane or window. The zero value is
// empty. An assignment shares memory; Merge into an empty Counts copies.
type Counts struct {
	origin   Origin
	features []Feature // by ID
	packed   packed    // in place of features
}

// Features lists the features by ID. The slice is valid until c changes.
func (c *Counts) Features() []Feature {
	if c.packed.table != nil {
		return c.packed.unpack()
	}
	return c.features
}

// Origin is meaningful unless c is empty.
func (c *Counts) Origin() Origin { return c.origin }

// Has reports whether the feature with this ID was counted.
func (c *Counts) Has(id uint32) bool {
	plain := Counts{features: c.Features()}
	i := plain.search(id)
	return i < len(plain.features) && plain.features[i].ID == id
}

// Reset empties c and keeps its memory.
func (c *Counts) Reset() { *c = Counts{features: c.features[:0]} }

// Compact frees spare capacity.
func (c *Counts) Compact() {
	if cap(c.features) > len(c.features) {
		c.features = append(make([]Feature, 0, len(c.features)), c.features...)
	}
}

// Bytes is the memory that c holds, without the names that all Counts share.
func (c *Counts) Bytes() int {
	return int(unsafe.Sizeof(*c)) + len(c.packed.pairs) + cap(c.features)*int(unsafe.Sizeof(Feature{}))
}

// Merge adds other to c.
func (c *Counts) Merge(other *Counts) {
	theirs := other.Features()
	if len(theirs) == 0 {
		return
	}
	c.note(other.origin)
	// Our own features move to the end, so that the result can grow from the start.
	size := len(c.features)
	all := slices.Grow(c.features, len(theirs))[:size+len(theirs)]
	ours := all[len(theirs):]
	copy(ours, all[:size])
	merged := all[:0]
	for len(ours)+len(theirs) > 0 {
		var next Feature
		if len(theirs) == 0 || (len(ours) > 0 && ours[0].ID <= theirs[0].ID) {
			next, ours = ours[0], ours[1:]
		} else {
			next, theirs = theirs[0], theirs[1:]
		}
		merged = appendInOrder(merged, next)
	}
	c.features = merged
}

func appendInOrder(features []Feature, next Feature) []Feature {
	size := len(features)
	switch {
	case size > 0 && features[size-1].ID == next.ID:
		features[size-1].absorb(next)
	case size < MaxPerGroup || GroupOf(features[size-MaxPerGroup].ID) != GroupOf(next.ID):
		return append(features, next)
	}
	return features
}

// note precedes the features that it describes.
func (c *Counts) note(o Origin) {
	c.open()
	if len(c.features) > 0 {
		o = Origin{min(o.Entity, c.origin.Entity), min(o.Minute, c.origin.Minute)}
	}
	c.origin = o
}

func (c *Counts) add(f Feature) {
	i := c.search(f.ID)
	if i < len(c.features) && c.features[i].ID == f.ID {
		c.features[i].absorb(f)
		return
	}
	group := uint32(GroupOf(f.ID))
	start, end := c.search(group<<groupShift), c.search((group+1)<<groupShift)
	if end-start < MaxPerGroup {
		c.features = slices.Insert(c.features, i, f)
	} else if i < end {
		copy(c.features[i+1:end], c.features[i:])
		c.features[i] = f
	}
}

// search returns the position of the first ID that is not below id. It runs
// several times an event, too often for a comparison through a function value.
func (c *Counts) search(id uint32) int {
	low, high := 0, len(c.features)
	for low < high {
		if middle := int(uint(low+high) / 2); c.features[middle].ID < id {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}
