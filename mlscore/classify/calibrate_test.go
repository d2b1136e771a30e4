package classify

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCalibrateRecoversTheTrueLine(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 1)), &sample{}
	var margins []float64
	for row := range int32(20000) {
		margins = append(margins, random.NormFloat64())
		s.rows, s.threat = append(s.rows, row), append(s.threat, random.Float64() < logistic(3*margins[row]-6))
		s.classes = s.classes.plus(tally{s.target(row), 1})
	}
	if slope, intercept := calibrate(s, margins); math.Abs(slope-3) > 0.2 || math.Abs(intercept+6) > 0.3 {
		t.Errorf("slope %v and intercept %v, want 3 and -6", slope, intercept)
	}
}
