package baseline

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/valence-siem/valence/mlscore/feature"
	"github.com/valence-siem/valence/mlscore/nn"
)

const (
	maxInputs = 256
	// Training sees this many windows whatever the sample's size, which fixes its cost.
	trainingWindows = 10_000
	seed            = 1
)

// An autoencoder reconstructs the counts of the commonest features.
type autoencoder struct {
	Inputs  []uint32 // feature IDs, ascending
	Network *nn.Network
}

func fitAutoencoder(windows []*feature.Counts, h history) (autoencoder, error) {
	a := autoencoder{Inputs: commonest(windows, h)}
	var err error
	a.Network, err = nn.New(nn.Shape{
		Inputs: len(a.Inputs), Hidden: []int{64, 10, 64}, Heads: []nn.Head{{Kind: nn.Linear, Size: len(a.Inputs)}},
	}, seed)
	if err != nil {
		return a, err
	}
	a.Network.OverNormalise(-0.07, 1.02)
	examples := make([]nn.Example, len(windows))
	for i, w := range windows {
		a.encode(&examples[i].Input, w)
		examples[i].Target = examples[i].Input
	}
	_, err = a.Network.Train(context.Background(), examples, nn.Settings{
		Epochs: trainingWindows / len(windows), BatchSize: 24, Rate: 0.005, Anneal: true, Seed: seed,
	})
	return a, err
}

func commonest(windows []*feature.Counts, h history) []uint32 {
	windowsWith := map[uint32]int{}
	for _, w := range windows {
		for _, f := range w.Features() {
			if len(h[f.ID]) >= commonOccasions {
				windowsWith[f.ID]++
			}
		}
	}
	ids := slices.SortedFunc(maps.Keys(windowsWith), func(a, b uint32) int {
		return cmp.Or(cmp.Compare(windowsWith[b], windowsWith[a]), cmp.Compare(a, b))
	})
	ids = ids[:min(len(ids), maxInputs)]
	slices.Sort(ids)
	return ids
}

// level puts a count on a log scale that reaches 1 at about 50.
func level(count uint32) float32 { return float32(math.Log(1+float64(count)) / 4) }

func (a *autoencoder) encode(input *nn.Vector, window *feature.Counts) {
	input.Reset()
	for _, f := range window.Features() {
		if i, ok := slices.BinarySearch(a.Inputs, f.ID); ok {
			input.Add(uint32(i), level(f.Count))
		}
	}
}

// addErrors adds each feature's squared excess over its reconstruction. A
// shortfall is no error: a host that is switched off is not under attack.
func (a *autoencoder) addErrors(w *workspace, window *feature.Counts) {
	a.encode(&w.input, window)
	rebuilt := w.predictor.Predict(w.input)
	features, at := window.Features(), 0
	for i, index := range w.input.Index {
		for features[at].ID != a.Inputs[index] {
			at++
		}
		if excess := w.input.Value[i] - max(rebuilt[index], 0); excess > 0 {
			w.errors[at] += Tune.AE * excess * excess
		}
	}
}

func (a *autoencoder) valid() bool {
	return a.Network != nil && a.Network.Shape().Inputs == len(a.Inputs) && a.Network.Shape().Outputs() == len(a.Inputs)
}
