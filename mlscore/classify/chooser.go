package classify

import "math"

// A randomChooser splits a node on the best of a few random columns, by the
// fall in squared error. For classes that is the Gini gain, and for gradients
// the Newton gain.
type randomChooser struct {
	*grower
	compared int
	ridge    float64 // added to each side's weight
	order    []int
	scratch  [maxBins + 1]tally
}

// newRandomChooser compares breadth times the square root of the columns, and two at least.
func newRandomChooser(g *grower, breadth, ridge float64) *randomChooser {
	compared := max(2, int(math.Ceil(breadth*math.Sqrt(float64(len(g.columns))))))
	return &randomChooser{grower: g, compared: compared, ridge: ridge, order: g.random.Perm(len(g.columns))}
}

// choose draws columns until it has compared enough that can split the node.
func (r *randomChooser) choose(rows []int32, total tally) (best split) {
	for i, compared := 0, 0; i < len(r.order) && compared < r.compared; i++ {
		j := i + r.random.IntN(len(r.order)-i)
		r.order[i], r.order[j] = r.order[j], r.order[i]
		column := r.order[i]
		if candidates := r.candidates(column, r.columns[column].Nominal, r.countColumn(column, rows), total); len(candidates) > 0 {
			best, compared = r.better(best, candidates, total), compared+1
		}
	}
	return best
}

func (r *randomChooser) countColumn(column int, rows []int32) []tally {
	bins, codes, tallies := r.scratch[:r.columns[column].codes()], r.byColumn[column], r.tallies
	clear(bins)
	for _, row := range rows {
		bin := &r.scratch[codes[row]]
		*bin = bin.plus(tallies[row])
	}
	return bins
}

func (r *randomChooser) better(best split, candidates []split, total tally) split {
	fit := func(t tally) float64 { return t.sum * t.sum / (t.weight + r.ridge) }
	before := fit(total)
	chosen, top := &best, before+best.gain+negligible
	for i := range candidates {
		c := &candidates[i]
		if after := fit(c.passed) + fit(total.minus(c.passed)); after > top {
			chosen, top, c.gain = c, after, after-before
		}
	}
	return *chosen
}
