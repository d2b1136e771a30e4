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
	found     []split
}

// candidates returns every test that leaves enough weight on both sides. The
// result is valid until the next call.
func (f *splitFinder) candidates(column int, nominal bool, bins []tally, total tally) []split {
	f.found = f.found[:0]
	if nominal {
		for code, bin := range bins {
			f.offer(column, code, code, bin, total)
		}
		return f.found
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
	return f.found
}

func (f *splitFinder) offer(column, low, high int, passed, total tally) {
	if passed.weight >= f.minWeight && total.weight-passed.weight >= f.minWeight {
		f.found = append(f.found, split{test: test{Column: uint16(column), Low: uint8(low), Span: uint8(high - low)}, passed: passed})
	}
}

// leastSquares returns the better of best and the best candidate, by the fall
// in squared error. For classes that is the Gini gain, and for gradients the
// Newton gain.
func leastSquares(best split, candidates []split, total tally, ridge float64) split {
	fit := func(t tally) float64 { return t.sum * t.sum / (t.weight + ridge) }
	before := fit(total)
	for i := range candidates {
		c := &candidates[i]
		if gain := fit(c.passed) + fit(total.minus(c.passed)) - before; gain > best.gain+negligible {
			best, best.gain = *c, gain
		}
	}
	return best
}
