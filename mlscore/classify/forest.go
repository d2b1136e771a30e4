package classify

import (
	"context"
	"fmt"
	"math"
)

// maxDraws bounds the rows behind one tree of a forest or of gradient boosting.
// Each tree draws anew, so together they see all of a large table.
const maxDraws = 1 << 15

// forest is Breiman's random forest of unpruned trees.
type forest struct {
	trees   int
	breadth float64 // a split compares this times the square root of the columns
	minLeaf float64
	random  bool
	smooth  float64
}

func (forest) Name() string { return "forest" }

func (f forest) Settings() string {
	return fmt.Sprintf("trees=%d breadth=%g min-leaf=%g", f.trees, f.breadth, f.minLeaf)
}

func (f forest) Alternatives() []Learner {
	broad, smooth := f, f
	broad.breadth, smooth.minLeaf = 2*f.breadth, 5*f.minLeaf
	return []Learner{broad, smooth}
}

func (f forest) fit(ctx context.Context, s *sample) (learned formula, _ error) {
	g := &grower{sample: s, splitFinder: splitFinder{minWeight: f.minLeaf}, maxDepth: maxTreeDepth}
	compared := max(1, int(f.breadth*math.Sqrt(float64(len(s.columns)))))
	g.choose = (&randomChooser{grower: g, compared: compared, order: s.random.Perm(len(s.columns)), rnd: f.random}).choose
	draws, rows := make([]int32, len(s.rows)), make([]int32, 0, len(s.rows))
	for len(learned.Trees) < f.trees && ctx.Err() == nil {
		rows = s.bootstrap(draws, rows[:0])
		t := g.fill(g.grow(rows, nil), func(leaf tally) float64 { return (leaf.sum + f.smooth) / (leaf.weight + 2*f.smooth) / float64(f.trees) })
		learned.Trees = append(learned.Trees, t)
	}
	return learned, nil
}

// bootstrap draws rows with replacement, and weighs each by its draws.
func (s *sample) bootstrap(draws, rows []int32) []int32 {
	clear(draws)
	for range min(len(s.rows), maxDraws) {
		draws[s.random.IntN(len(draws))]++
	}
	for i, count := range draws {
		if count > 0 {
			s.weigh(s.rows[i], float64(count))
			rows = append(rows, s.rows[i])
		}
	}
	return rows
}

type randomChooser struct {
	*grower
	compared int
	order    []int
	scratch  [maxBins + 1]tally
	rnd      bool
}

// choose draws columns until it has compared enough that can split the node.
func (r *randomChooser) choose(rows []int32, _ histogram, total tally) (best split) {
	if total.pure() {
		return best
	}
	for i, compared := 0, 0; i < len(r.order) && compared < r.compared; i++ {
		j := i + r.random.IntN(len(r.order)-i)
		r.order[i], r.order[j] = r.order[j], r.order[i]
		column := r.order[i]
		candidates := r.candidates(column, r.columns[column].Nominal, r.countColumn(column, rows), total)
		if len(candidates) > 0 {
			if r.rnd {
				candidates = candidates[r.random.IntN(len(candidates)):][:1]
			}
			best, compared = leastSquares(best, candidates, total, 0), compared+1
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
