package classify

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// maxTreeDepth stops only degenerate trees.
const maxTreeDepth = 100

// c45 is Quinlan's tree with two-way splits: chosen by gain ratio, then pruned
// by a pessimistic estimate of error.
type c45 struct {
	confidence float64 // less prunes more
	minLeaf    float64
}

func (c45) Name() string { return "c45" }

func (c c45) Settings() string {
	return fmt.Sprintf("confidence=%g min-leaf=%g", c.confidence, c.minLeaf)
}

func (c c45) Alternatives() []Learner {
	return []Learner{c45{c.confidence / 5, c.minLeaf}, c45{c.confidence, 5 * c.minLeaf}}
}

func (c c45) fit(_ context.Context, s *sample) (formula, error) {
	g := &grower{sample: s, splitFinder: splitFinder{minWeight: c.minLeaf}, maxDepth: maxTreeDepth}
	g.choose = (&ratioChooser{grower: g}).choose
	h := s.newHistogram()
	s.count(h, s.rows)
	t := g.grow(slices.Clone(s.rows), h)
	c.prune(t, g.totals, 0)
	return formula{Trees: []tree{reachable(g.fill(t, tally.smoothedShare))}}, nil
}

type ratioChooser struct {
	*grower
	best []split // one for each column that gains
}

// choose takes the best gain ratio among the columns with at least average gain.
func (r *ratioChooser) choose(_ []int32, h histogram, total tally) (chosen split) {
	if total.pure() {
		return chosen
	}
	r.best = r.best[:0]
	gains := 0.0
	for column := range r.columns {
		if best := r.mostInformative(column, r.bins(h, column), total); best.gain > negligible {
			r.best, gains = append(r.best, best), gains+best.gain
		}
	}
	top := 0.0
	for _, s := range r.best {
		ratio := s.gain / tally{s.passed.weight, total.weight}.information()
		if s.gain >= gains/float64(len(r.best))-negligible && ratio > top {
			chosen, top = s, ratio
		}
	}
	return chosen
}

// mostInformative charges the gain for the choice among tests, and keeps a
// threshold from the very edge of a large node, as release 8 of C4.5 does.
func (r *ratioChooser) mostInformative(column int, bins []tally, total tally) (best split) {
	nominal, edge := r.columns[column].Nominal, min(total.weight/20, 25)
	before, tried := total.information(), 0.0
	for _, c := range r.candidates(column, nominal, bins, total) {
		failed := total.minus(c.passed)
		if !nominal && min(c.passed.weight, failed.weight) < edge {
			continue
		}
		tried++
		if c.gain = before - c.passed.information() - failed.information(); c.gain > best.gain {
			best = c
		}
	}
	best.gain -= math.Log(max(tried, 1))
	return best
}

// prune makes a leaf of each subtree that promises no fewer errors than one,
// and returns the errors to expect.
func (c c45) prune(t tree, totals []tally, at int32) float64 {
	const margin = 0.1
	asLeaf, first := c.expectedErrors(totals[at]), t[at].Children
	if first == 0 {
		return asLeaf
	}
	if asTree := c.prune(t, totals, first) + c.prune(t, totals, first+1); asTree+margin < asLeaf {
		return asTree
	}
	t[at] = node{}
	return asLeaf
}

// expectedErrors is the upper confidence limit of a leaf's errors: exact for
// none, Wilson's from one on, and a straight line between.
func (c c45) expectedErrors(leaf tally) float64 {
	n, wrong := leaf.weight, max(0, min(leaf.sum, leaf.rest()))
	z := distuv.UnitNormal.Quantile(1 - c.confidence)
	rate := min(1, (max(wrong, 1)+0.5)/n)
	limit := (rate + z*z/(2*n) + z*math.Sqrt(rate*(1-rate)/n+z*z/(4*n*n))) / (1 + z*z/n)
	if wrong < 1 {
		limit = wrong*limit + (1-wrong)*(1-math.Pow(c.confidence, 1/n))
	}
	return n * limit
}

// reachable drops the nodes that pruning cut off.
func reachable(t tree) tree {
	kept := tree{t[0]}
	for i := 0; i < len(kept); i++ {
		if first := kept[i].Children; first != 0 {
			kept[i].Children = int32(len(kept))
			kept = append(kept, t[first], t[first+1])
		}
	}
	return kept
}
