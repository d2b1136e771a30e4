package classify

// A split is a test, with the rows that pass it and what it gains.
type split struct {
	test
	passed tally
	gain   float64 // zero where there is no split
}

// A splitFinder lists the ways to split a node on one column. Each learner has
// its own way to choose among them.
type splitFinder struct {
	minWeight float64 // on either side
	found     [2 * (maxBins + 1)]split
	size      int
}

// candidates returns every test that leaves enough weight on both sides. The
// result is valid until the next call.
func (f *splitFinder) candidates(column int, nominal bool, bins []tally, total tally) []split {
	f.size = 0
	if nominal {
		for code, bin := range bins {
			f.offer(column, code, code, bin, total)
		}
		return f.found[:f.size]
	}
	absent := bins[missing]
	anyAbsent := absent.weight > negligible
	if anyAbsent {
		f.offer(column, missing, missing, absent, total)
	}
	var below tally
	previous := 0
	for code := 1; code < len(bins); code++ {
		if bins[code].weight <= negligible {
			continue
		}
		// A threshold stands midway in a gap. With no missing value to learn
		// from, a later one follows the majority.
		if high := (previous + code - 1) / 2; previous > 0 {
			majority := 2*below.weight > total.weight
			if anyAbsent || majority {
				f.offer(column, missing, high, below.plus(absent), total)
			}
			if anyAbsent || !majority {
				f.offer(column, missing+1, high, below, total)
			}
		}
		below, previous = below.plus(bins[code]), code
	}
	return f.found[:f.size]
}

func (f *splitFinder) offer(column, low, high int, passed, total tally) {
	if passed.weight >= f.minWeight && total.weight-passed.weight >= f.minWeight {
		s := &f.found[f.size]
		s.Column, s.Low, s.Span, s.passed = uint16(column), uint8(low), uint8(high-low), passed
		f.size++
	}
}
