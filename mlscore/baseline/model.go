package baseline

import (
	"math"
	"slices"
	"sync"

	"github.com/valence-siem/valence/mlscore/feature"
	"github.com/valence-siem/valence/mlscore/nn"
)

// minOccasions is the least that a family learns from: about twelve active
// hours of one host, or half an hour of 24 hosts.
const minOccasions = 24

// Tune is temporary.
var Tune = struct {
	Decay, AE, Pow, Size float32
	W                    [feature.Groups]float32
}{0.3, 0.3, 0.5, 0, [feature.Groups]float32{0.3, 0.3, 0.5, 0.3, 2, 1, 1, 1, 0.3, 0.3, 0.5, 0.3, 0.3, 1, 0.5}}

// A model is one family's baseline.
type model struct {
	History     history
	Autoencoder autoencoder
	Calibration calibration
	workspaces  sync.Pool
}

type workspace struct {
	predictor *nn.Predictor
	input     nn.Vector
	errors    []float32 // one for each of the window's features
}

// fitModel returns nil where the windows are too few, or have nothing in common.
func fitModel(windows []*feature.Counts) *model {
	windows = sortedByOrigin(windows)
	if countOccasions(windows) < minOccasions {
		return nil
	}
	m := &model{History: newHistory(windows)}
	var err error
	if m.Autoencoder, err = fitAutoencoder(windows, m.History); err != nil {
		return nil
	}
	w := m.workspace()
	m.Calibration = calibrate(windows, func(window *feature.Counts) float32 { return m.measure(w, window) })
	return m
}

func (m *model) workspace() *workspace {
	if w, ok := m.workspaces.Get().(*workspace); ok {
		return w
	}
	return &workspace{predictor: m.Autoencoder.Network.NewPredictor()}
}

// measure returns a window's error, and leaves each feature's part in w.errors.
func (m *model) measure(w *workspace, window *feature.Counts) (total float32) {
	features := window.Features()
	w.errors = slices.Grow(w.errors[:0], len(features))[:len(features)]
	var sums [feature.Groups]float32
	for i, f := range features {
		w.errors[i] = m.History.rarity(f.ID, window.Origin())
		sums[feature.GroupOf(f.ID)] += w.errors[i]
	}
	var scales [feature.Groups]float32
	for g, sum := range sums {
		scales[g] = Tune.W[g] / float32(math.Pow(float64(max(sum, 1)), float64(1-Tune.Pow)))
	}
	for i, f := range features {
		w.errors[i] *= scales[feature.GroupOf(f.ID)]
	}
	m.Autoencoder.addErrors(w, window)
	for i := range w.errors {
		w.errors[i] /= 1 + Tune.Size*float32(len(features))
		total += w.errors[i]
	}
	return total
}
