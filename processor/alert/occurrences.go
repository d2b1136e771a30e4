package alert

// RememberedEvents is how many matched events apart two identical records can
// be and still be told apart. They share a time stamp, so they are rarely far.
const RememberedEvents = 1 << 19

// Occurrences counts identical records in bounded memory. The zero value is ready.
type Occurrences struct {
	recent, older map[uint64]uint32
}

// Next returns how many times a digest has come before, and counts it.
func (o *Occurrences) Next(digest uint64) uint32 {
	before, ok := o.recent[digest]
	if !ok {
		before = o.older[digest]
	}
	o.Set(digest, before+1)
	return before
}

// Set restores a count.
func (o *Occurrences) Set(digest uint64, count uint32) {
	if o.recent == nil || len(o.recent) >= RememberedEvents {
		o.recent, o.older = map[uint64]uint32{}, o.recent
	}
	o.recent[digest] = count
}
