package classify

import (
	"context"
	"math"
)

// pseudoCount is added to every cell of a probability table.
const pseudoCount = 0.5

// bayesNet is a Bayesian network in which the class is a parent of every feature.
type bayesNet struct {
	// augmented lets a feature have one earlier feature as a second parent.
	augmented bool
}

func (bayesNet) Name() string { return "bayesnet" }

func (b bayesNet) Settings() string {
	if b.augmented {
		return "parents=2"
	}
	return "parents=1"
}

func (b bayesNet) Alternatives() []Learner { return []Learner{bayesNet{augmented: !b.augmented}} }

func (b bayesNet) fit(ctx context.Context, s *sample) (formula, error) {
	h := s.newHistogram()
	s.count(h, s.rows)
	classes := sum(s.bins(h, 0))
	network := lookup{Bias: math.Log((classes.sum + pseudoCount) / (classes.rest() + pseudoCount))}
	groupings := make([]grouping, len(s.columns))
	for column := range s.columns {
		if err := ctx.Err(); err != nil {
			return formula{}, err
		}
		bins := s.bins(h, column)
		g := discretise(bins, s.columns[column].Nominal)
		groupings[column] = g
		states := make([]tally, g.count)
		for code, bin := range bins {
			states[g.of[code]] = states[g.of[code]].plus(bin)
		}
		t := term{Weights: [][]float32{g.logRatios(states)}}
		if b.augmented && g.count > 2 {
			t.adoptParent(s, groupings[:column+1], evidence(states))
		}
		network.Terms = append(network.Terms, t)
	}
	return formula{Lookups: []lookup{network}, Logistic: true}, nil
}

// logRatios says, by code, how much likelier a state is among threats.
func (g grouping) logRatios(states []tally) []float32 {
	total, added := sum(states[1:]), pseudoCount*float64(len(states)-1)
	ratios := make([]float32, len(g.of))
	for code, group := range g.of {
		if group > 0 {
			threat := (states[group].sum + pseudoCount) / (total.sum + added)
			normal := (states[group].rest() + pseudoCount) / (total.rest() + added)
			ratios[code] = float32(math.Log(threat / normal))
		}
	}
	return ratios
}

// adoptParent is one step of the K2 search, for the last of the groupings. It
// looks only at the nearest columns, so that a wide table takes linear time.
func (t *term) adoptParent(s *sample, groupings []grouping, best float64) {
	const nearest = 40
	column := len(groupings) - 1
	own := groupings[column]
	for parent := max(0, column-nearest); parent < column; parent++ {
		other := groupings[parent]
		joint := make([]tally, other.count*own.count)
		for _, row := range s.rows {
			cell := &joint[int(other.of[s.byColumn[parent][row]])*own.count+int(own.of[s.byColumn[column][row]])]
			*cell = cell.plus(s.tallies[row])
		}
		score := 0.0
		for group := 1; group < other.count; group++ {
			score += evidence(joint[group*own.count:][:own.count])
		}
		if score <= best || other.count <= 2 {
			continue
		}
		// Where the parent is unseen, the first weights, which ignore it, apply.
		best, t.Parent, t.Groups, t.Weights = score, parent, other.of, t.Weights[:1]
		for group := 1; group < other.count; group++ {
			t.Weights = append(t.Weights, own.logRatios(joint[group*own.count:][:own.count]))
		}
	}
}

// evidence is the log of the states' marginal likelihood, given the class.
func evidence(states []tally) float64 {
	rising := func(from, steps float64) float64 {
		top, _ := math.Lgamma(from + steps)
		bottom, _ := math.Lgamma(from)
		return top - bottom
	}
	total, added := sum(states[1:]), pseudoCount*float64(len(states)-1)
	score := -rising(added, total.sum) - rising(added, total.rest())
	for _, state := range states[1:] {
		score += rising(pseudoCount, state.sum) + rising(pseudoCount, state.rest())
	}
	return score
}
