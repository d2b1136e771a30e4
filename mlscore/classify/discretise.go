package classify

import "math"

// A grouping merges a column's codes into the states of a network's node. Group
// 0 holds what training did not see, and says nothing.
type grouping struct {
	of    []uint8 // by code
	count int     // of groups, with group 0
}

// discretise keeps categories apart, and merges neighbouring numeric bins by
// Fayyad and Irani's rule. Being missing is a state of its own.
func discretise(bins []tally, nominal bool) grouping {
	g := grouping{of: make([]uint8, len(bins)), count: 1}
	single := bins[:1]
	if nominal {
		single = bins
	} else {
		g.divide(bins, 1, len(bins))
	}
	for code, bin := range single {
		if bin.weight > negligible {
			g.add(code, code+1)
		}
	}
	return g
}

func (g *grouping) add(from, to int) {
	g.count = min(g.count+1, maxBins+1) // a 256th state shares the last group
	for code := from; code < to; code++ {
		g.of[code] = uint8(g.count - 1)
	}
}

func (g *grouping) divide(bins []tally, from, to int) {
	cut, ok := bestCut(bins[from:to])
	if !ok {
		g.add(from, to)
		return
	}
	g.divide(bins, from, from+cut)
	g.divide(bins, from+cut, to)
}

// bestCut finds the cut that tells most about the class, and whether that pays
// for describing it.
func bestCut(bins []tally) (cut int, worthwhile bool) {
	total := sum(bins)
	if total.pure() {
		return 0, false
	}
	var left, bestLeft tally
	least, candidates, previous := math.Inf(1), 0.0, -1
	for code, bin := range bins {
		if bin.weight <= negligible {
			continue
		}
		if previous >= 0 {
			candidates++
			if remaining := left.information() + total.minus(left).information(); remaining < least {
				least, bestLeft, cut = remaining, left, (previous+code+1)/2
			}
		}
		left, previous = left.plus(bin), code
	}
	entropy := func(t tally) float64 { return t.information() / t.weight }
	cost := math.Log(7*candidates) - 2*(entropy(total)-entropy(bestLeft)-entropy(total.minus(bestLeft)))
	return cut, candidates > 0 && total.information()-least > cost
}
