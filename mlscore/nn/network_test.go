package nn

import (
	"math"
	"slices"
	"testing"
)

func requireNear(t *testing.T, want, got []float32, margin float32) {
	t.Helper()
	if !slices.EqualFunc(want, got, func(a, b float32) bool { return max(a-b, b-a) <= margin }) {
		t.Errorf("got %v, want %v within %v", got, want, margin)
	}
}

func small() Shape { return Shape{Inputs: 3, Hidden: []int{9, 5}, Heads: []Head{{Linear, 2}}} }

func TestOverNormalisingEqualsDenseInput(t *testing.T) {
	n := newNetwork(t, small())
	want := n.NewPredictor().Predict(Vector{[]uint32{0, 1, 2}, []float32{-0.07, 1.02, 0.475}})
	n.OverNormalise(-0.07, 1.02)
	requireNear(t, want, n.NewPredictor().Predict(Vector{[]uint32{1, 2}, []float32{1, 0.5}}), 1e-6)
}

func TestNewRefusesImpossibleShapes(t *testing.T) {
	head := []Head{{Sigmoid, 1}}
	for _, shape := range []Shape{
		{0, nil, head}, {1, []int{-1}, head}, {1, nil, nil}, {1, nil, []Head{{0, 1}}},
		{1 << 20, []int{1 << 20}, head}, {math.MaxInt, []int{math.MaxInt}, head},
	} {
		if _, err := New(shape, 1); err == nil {
			t.Errorf("%v was accepted", shape)
		}
	}
}

func TestPredictDoesNotAllocate(t *testing.T) {
	p, input := newNetwork(t, small()).NewPredictor(), ones(0, 2)
	if allocations := testing.AllocsPerRun(10, func() { p.Predict(input) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
