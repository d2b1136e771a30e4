package classify

import (
	"context"
	"fmt"
	"math"
)

// gbdt is gradient boosting of trees on the logistic loss, with Newton steps.
type gbdt struct {
	trees, depth               int
	rate                       float64
	ridge, minCurvature, drawn float64
}

func (gbdt) Name() string { return "gbdt" }

func (b gbdt) Settings() string {
	return fmt.Sprintf("trees=%d depth=%d rate=%g", b.trees, b.depth, b.rate)
}

func (b gbdt) Alternatives() []Learner {
	shallow, deep := b, b
	shallow.depth, deep.depth = b.depth/2, b.depth+3
	return []Learner{shallow, deep}
}

func (b gbdt) fit(ctx context.Context, s *sample) (formula, error) {
	g := &grower{sample: s, splitFinder: splitFinder{minWeight: b.minCurvature}, maxDepth: b.depth}
	g.choose = func(_ []int32, h histogram, total tally) (best split) {
		for column := range s.columns {
			best = leastSquares(best, g.candidates(column, s.columns[column].Nominal, s.bins(h, column), total), total, b.ridge)
		}
		return best
	}
	learned := formula{Bias: math.Log(s.classes.sum / s.classes.rest()), Logistic: true}
	margins := make([]float64, len(s.rows))
	for i := range margins {
		margins[i] = learned.Bias
	}
	h, rows := s.newHistogram(), make([]int32, 0, len(s.rows))
	for len(learned.Trees) < b.trees && ctx.Err() == nil {
		rows = s.drawByResidual(margins, rows[:0], b.drawn)
		s.count(h, rows)
		t := g.fill(g.grow(rows, h), func(leaf tally) float64 { return b.rate * leaf.sum / (leaf.weight + b.ridge) })
		for i, row := range s.rows {
			margins[i] += t.output(s.row(row))
		}
		learned.Trees = append(learned.Trees, t)
	}
	return learned, nil
}

// drawByResidual sets the gradients. It keeps the rows that are fitted badly,
// and a few of the others, weighted to stand for the rest.
func (s *sample) drawByResidual(margins []float64, rows []int32, drawn float64) []int32 {
	const minDraws = 1000
	size := 0.0
	for i, row := range s.rows {
		chance := logistic(margins[i])
		s.tallies[row] = tally{s.target(row) - chance, chance * (1 - chance)}
		size += math.Abs(s.tallies[row].sum)
	}
	if len(s.rows) <= minDraws {
		return append(rows, s.rows...)
	}
	// Half of the draws go by residual, and half evenly.
	n := float64(len(s.rows))
	half := min(max(drawn*n, minDraws), maxDraws) / 2
	byResidual, evenly, due := half/(size+negligible), half/n, 0.0
	for _, row := range s.rows {
		t := &s.tallies[row]
		chance := min(1, evenly+byResidual*math.Abs(t.sum))
		if due = s.random.Float64(); due < chance {
			*t, rows = tally{t.sum / chance, t.weight / chance}, append(rows, row)
		}
	}
	return rows
}
