package technique

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/valence-siem/valence/mlscore/nn"
)

func TestRidgeSolvesTheNormalEquations(t *testing.T) {
	first, second := nn.Vector{Index: []uint32{0}, Value: []float32{1}}, nn.Vector{Index: []uint32{1}, Value: []float32{1}}
	weights, err := fitRidge(t.Context(), []nn.Example{
		{Input: first, Target: first, Weight: 1},
		{Input: nn.Vector{Index: []uint32{0, 1}, Value: []float32{0.6, 0.8}}, Target: second, Weight: 0.5},
	}, 2, 2, 1)
	// X'WX + I/2 is [1.68 0.24; 0.24 0.82], and X'WY is [1 0.3; 0 0.4].
	want := []float32{0.82 / 1.32, 0.15 / 1.32, -0.24 / 1.32, 0.6 / 1.32}
	if diff := cmp.Diff(want, weights.Data, cmpopts.EquateApprox(0, 1e-3)); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
