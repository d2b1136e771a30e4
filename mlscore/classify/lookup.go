package classify

import "slices"

// A lookup adds up one weight for each column's code. Both a Bayesian network's
// log-odds and a linear model's margin have this form.
type lookup struct {
	Bias  float64
	Terms []term  // one for each column
	Vote  float64 // if not zero, the output is Vote or -Vote, by the sign of the sum
}

// A term's weights may depend on the code in a parent column.
type term struct {
	Weights [][]float32 // by the parent's group, then by code
	Parent  int
	Groups  []uint8 // by the parent's code; empty without a parent
}

func (l *lookup) output(codes []uint8) float64 {
	total := l.Bias
	for column := range l.Terms {
		t, group := &l.Terms[column], uint8(0)
		if len(t.Groups) > 0 {
			group = t.Groups[codes[t.Parent]]
		}
		total += float64(t.Weights[group][codes[column]])
	}
	if l.Vote == 0 {
		return total
	}
	return vote(total > 0, l.Vote)
}

func vote(threat bool, strength float64) float64 {
	if threat {
		return strength
	}
	return -strength
}

func (l *lookup) valid(columns []binning) bool {
	if len(l.Terms) != len(columns) || !moderate(l.Bias, l.Vote) {
		return false
	}
	for column, t := range l.Terms {
		unfit := func(weights []float32) bool { return len(weights) != columns[column].codes() || !moderate(weights...) }
		if len(t.Weights) == 0 || slices.ContainsFunc(t.Weights, unfit) || len(t.Groups) > 0 && !t.validParent(columns) {
			return false
		}
	}
	return true
}

func (t *term) validParent(columns []binning) bool {
	return t.Parent >= 0 && t.Parent < len(columns) &&
		len(t.Groups) == columns[t.Parent].codes() && int(slices.Max(t.Groups)) < len(t.Weights)
}
