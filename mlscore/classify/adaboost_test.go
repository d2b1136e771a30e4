package classify

import (
	"math"
	"testing"
)

func TestBoostingMendsWhatOneNetworkGetsWrong(t *testing.T) {
	// A column that is given three times misleads a network, which counts it thrice.
	columns := make([]Column, 4)
	var threat []bool
	for row := range 400 {
		threat = append(threat, row%2 == 0)
		for i := range columns {
			lies := i < 3 && row%10 < 2 || i == 3 && row%40 > 37
			columns[i].Numbers = append(columns[i].Numbers, vote(threat[row] != lies, 1))
		}
	}
	on := training(t, columns, threat)
	_, single := fitAndScore(t, bayesNet{}, on)
	model, boosted := fitAndScore(t, adaBoost{bayesNet{}, 10}, on)
	if single[0] > 0.5 || boosted[0] < 0.5 {
		t.Errorf("a threat scores %v, and boosted %v", single[0], boosted[0])
	}
	if first := model.content.Formula.Lookups[0].Vote; math.Abs(first-math.Log(4)) > 1e-9 {
		t.Errorf("a member that errs on a fifth has the vote %v", first)
	}
}
