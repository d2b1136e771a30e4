package classify

import (
	"math"
	"slices"
	"testing"
)

func TestBayesNetFollowsBayesRule(t *testing.T) {
	on := training(t, []Column{{Categories: []string{"a", "a", "a", "b", "b"}}}, []bool{true, true, false, false, false})
	threat, normal := 2.5*2.5/3, 3.5*1.5/4
	if _, scores := fitAndScore(t, bayesNet{}, on); math.Abs(scores[0]-threat/(threat+normal)) > 1e-6 {
		t.Errorf("scores %v", scores)
	}
}

func TestSecondParentLearnsWhatNeitherColumnSaysAlone(t *testing.T) {
	on := training(t,
		[]Column{{Categories: slices.Repeat([]string{"a", "a", "b", "b"}, 20)}, {Categories: slices.Repeat([]string{"a", "b"}, 40)}},
		slices.Repeat([]bool{false, true, true, false}, 20))
	_, naive := fitAndScore(t, bayesNet{}, on)
	_, augmented := fitAndScore(t, bayesNet{augmented: true}, on)
	if naive[0] != naive[1] || augmented[0] > 0.05 || augmented[1] < 0.95 {
		t.Errorf("one parent gives %v, two give %v", naive[:4], augmented[:4])
	}
}
