package nn

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func ones(indices ...uint32) Vector {
	return Vector{indices, slices.Repeat([]float32{1}, len(indices))}
}

func train(t testing.TB, n *Network, examples []Example, s Settings) Epoch {
	t.Helper()
	epoch, err := n.Train(t.Context(), examples, s)
	if err != nil {
		t.Fatal(err)
	}
	return epoch
}

func coin() Shape { return Shape{Inputs: 2, Heads: []Head{{Sigmoid, 1}}} }

func TestLearnsExclusiveOr(t *testing.T) {
	n := newNetwork(t, Shape{Inputs: 2, Hidden: []int{16}, Heads: []Head{{Sigmoid, 1}, {Softmax, 2}}})
	examples := []Example{
		{Target: ones(2)}, {Input: ones(0), Target: ones(0, 1)}, {Input: ones(1), Target: ones(0, 1)}, {Input: ones(0, 1), Target: ones(2)},
	}
	train(t, n, examples, Settings{Epochs: 400, Rate: 0.05, Anneal: true})
	for i, want := range [][]float32{{0, 0, 1}, {1, 1, 0}, {1, 1, 0}, {0, 0, 1}} {
		requireNear(t, want, n.NewPredictor().Predict(examples[i].Input), 0.02)
	}
}

func TestWeightsAndMasksSetTheChance(t *testing.T) {
	n := newNetwork(t, coin())
	train(t, n, []Example{{Target: ones(0), Weight: 3}, {}, {Weight: 50, Mask: []float32{0}}}, Settings{Epochs: 500, Rate: 0.05})
	requireNear(t, []float32{0.75}, n.NewPredictor().Predict(Vector{}), 0.01)
}

func TestWeightDecayShrinksWeights(t *testing.T) {
	logit := func(decay float32) float32 {
		n := newNetwork(t, coin())
		train(t, n, []Example{{Input: ones(0), Target: ones(0)}}, Settings{Epochs: 200, Rate: 0.1, WeightDecay: decay})
		return n.NewPredictor().Logits(ones(0))[0]
	}
	if free, decayed := logit(0), logit(1); decayed > free/2 {
		t.Errorf("logit %v with decay, %v without", decayed, free)
	}
}

func TestDropoutTeachesEachInputToStandAlone(t *testing.T) {
	alone := func(dropout float32) float32 {
		n := newNetwork(t, Shape{Inputs: 2, Heads: []Head{{Linear, 1}}})
		copy(n.params, []float32{1, 0, 0}) // already exact, from the first input alone
		examples := slices.Repeat([]Example{{Input: ones(0, 1), Target: ones(0)}}, 64)
		train(t, n, examples, Settings{Epochs: 300, Rate: 0.02, InputDropout: dropout})
		return n.NewPredictor().Predict(ones(1))[0]
	}
	if without, with := alone(0), alone(0.5); without > 0.1 || with < 0.9 {
		t.Errorf("the second input alone gives %v without dropout, %v with it", without, with)
	}
}

func TestAnUnseenInputHasNoSay(t *testing.T) {
	n := newNetwork(t, coin())
	train(t, n, []Example{{Input: ones(0)}}, Settings{Epochs: 1})
	requireNear(t, n.NewPredictor().Logits(ones(0)), n.NewPredictor().Logits(ones(0, 1)), 0)
}

func TestStopsEarlyAndKeepsTheBestEpoch(t *testing.T) {
	n := newNetwork(t, coin())
	var seen []Epoch
	// Training drives the chance from a half towards 1, past the 0.7 that validation wants.
	best := train(t, n, []Example{{Target: ones(0)}}, Settings{
		Epochs: 100, Rate: 0.05, Patience: 4, Progress: func(e Epoch) { seen = append(seen, e) },
		Validation: []Example{{Target: Vector{[]uint32{0}, []float32{0.7}}}},
	})
	if len(seen) != best.Number+4 || seen[best.Number-1] != best {
		t.Errorf("kept %+v after %d epochs", best, len(seen))
	}
	requireNear(t, []float32{0.7}, n.NewPredictor().Predict(Vector{}), 0.01)
}

func TestTheSeedAloneDecidesTheWeights(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	shape := Shape{Inputs: 500, Hidden: []int{300, 300}, Heads: []Head{{Sigmoid, 700}}}
	examples := randomExamples(shape, 100, 300)
	fit := func(cores int, seed uint64) []float32 {
		runtime.GOMAXPROCS(cores)
		n := newNetwork(t, shape)
		train(t, n, examples, Settings{Epochs: 2, InputDropout: 0.1, Seed: seed})
		return n.params
	}
	if want := fit(1, 1); !slices.Equal(want, fit(5, 1)) || slices.Equal(want, fit(1, 2)) {
		t.Error("the weights depend on the number of cores, or not on the seed")
	}
}

func TestTrainRefusesWithTheCause(t *testing.T) {
	once, huge := Settings{Epochs: 1}, Vector{[]uint32{0}, []float32{1e30}}
	for _, tc := range []struct {
		examples []Example
		settings Settings
		want     string
	}{
		{nil, once, "no examples"},
		{[]Example{{}}, Settings{}, "must be positive"},
		{[]Example{{}}, Settings{Epochs: 1, InputDropout: 1}, "dropout"},
		{[]Example{{}, {Input: ones(2)}}, once, "example 2 does not fit"},
		{[]Example{{Target: ones(1)}}, once, "does not fit"},
		{[]Example{{Mask: []float32{1, 1}}}, once, "does not fit"},
		{[]Example{{Target: huge}}, once, "diverged"},
	} {
		n := newNetwork(t, Shape{Inputs: 2, Heads: []Head{{Linear, 1}}})
		if _, err := n.Train(t.Context(), tc.examples, tc.settings); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("error %v, want %q", err, tc.want)
		}
	}
}

func TestTrainStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := newNetwork(t, coin()).Train(ctx, []Example{{}}, Settings{Epochs: 9, Progress: func(Epoch) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

// BenchmarkEpoch has 3,234 windows of 8,042 features, 400 of them set in each.
func BenchmarkEpoch(b *testing.B) {
	for name, shape := range map[string]Shape{
		"1000-50":      {8042, []int{1000, 50}, []Head{{Sigmoid, 32}}},
		"1000-10-1000": {8042, []int{1000, 10, 1000}, []Head{{Linear, 8042}}},
	} {
		b.Run(name, func(b *testing.B) {
			n, examples := newNetwork(b, shape), randomExamples(shape, 3234, 400)
			b.ReportAllocs()
			b.ResetTimer()
			train(b, n, examples, Settings{Epochs: b.N, BatchSize: 200})
		})
	}
}
