package classify

import (
	"math"
	"slices"
	"testing"
)

func TestDrawnRowsStandForAll(t *testing.T) {
	columns, threat := connections(10000)
	s, err := newSample(training(t, columns, threat))
	if err != nil {
		t.Fatal(err)
	}
	want := tally{s.classes.sum - 0.2*10000, 0.16 * 10000}
	rows := s.drawByResidual(slices.Repeat([]float64{0.25}, 10000), nil)
	if got := s.total(rows); len(rows) > 3001 || math.Abs(got.sum/want.sum-1) > 0.1 || math.Abs(got.weight/want.weight-1) > 0.1 {
		t.Errorf("%d rows add up to %v, want about 3000 and %v", len(rows), got, want)
	}
}
