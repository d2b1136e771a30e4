package technique

import (
	"math"
	"testing"
)

func TestCalibrationRecoversTrueChances(t *testing.T) {
	want := calibration{Slope: 0.4, Offset: -1}
	var trials []trial
	for logit := -10.0; logit <= 10; logit++ {
		chance := float64(want.chance(logit))
		trials = append(trials, trial{logit, 1000 * chance, true}, trial{logit, 1000 * (1 - chance), false})
	}
	if got := calibrate(trials); math.Abs(got.Slope-want.Slope)+math.Abs(got.Offset-want.Offset) > 0.01 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCalibrationStaysFiniteOnPerfectTrials(t *testing.T) {
	if got := calibrate([]trial{{40, 1, true}, {-40, 1, false}}); !(got.Slope > 0 && got.Slope < 2) {
		t.Errorf("got %+v", got)
	}
}
