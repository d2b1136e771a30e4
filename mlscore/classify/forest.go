package classify

import (
	"context"
	"fmt"
)

// maxDraws bounds the rows behind one tree of a forest or of gradient boosting.
// Each tree draws anew, so together they see all of a large table.
const maxDraws = 1 << 15

// forest is Breiman's random forest of unpruned trees.
type forest struct {
	trees   int
	breadth float64 // a split compares this times the square root of the columns
	minLeaf float64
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
	chooser := newRandomChooser(g, f.breadth, 0)
	g.choose = func(rows []int32, _ histogram, total tally) split {
		if total.pure() {
			return split{}
		}
		return chooser.choose(rows, total)
	}
	draws, rows := make([]int32, len(s.rows)), make([]int32, 0, len(s.rows))
	for len(learned.Trees) < f.trees && ctx.Err() == nil {
		rows = s.bootstrap(draws, rows[:0])
		t := g.fill(g.grow(rows, nil), func(leaf tally) float64 { return leaf.sum / leaf.weight / float64(f.trees) })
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
