// Package baseline learns what a site's quiet windows look like, and says how
// unusual another window is and why. Offer windows to a Sample, Fit it, and
// Score with the result.
//
// A window's error has two parts: what an autoencoder fails to reconstruct of
// the common features, and the features too rare for it to have learned.
package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mlscore/feature"
	"github.com/valence-siem/valence/mlscore/modelfile"
)

const (
	maxReasons = 5
	// Windows that score less go without reasons, which saves building them.
	explainFrom = 0.05
)

// An Anomaly says how unusual a window is.
type Anomaly struct {
	Score float32  // from 0 to 1; 0.2 is uncommon among quiet windows, and 0.5 exceptional
	Why   []Reason // the largest first; empty for a score near 0
}

// A Reason is one feature's part in an anomaly.
type Reason struct {
	Feature uint32
	Name    string
	Share   float32 // of the window's whole error
}

// A Baseline holds one model for each family that had enough windows. It is
// safe for concurrent use.
type Baseline struct {
	models map[familyKey]*model
}

// A familyKey is a family as a word, which a map finds several times as fast as a byte.
type familyKey uint32

// Fit learns from the sample, and returns nil while no family has enough
// windows. The same sample gives the same baseline.
func Fit(s *Sample) *Baseline {
	models := map[familyKey]*model{}
	for family, held := range s.windows {
		windows := make([]*feature.Counts, len(held))
		for i, w := range held {
			windows[i] = w.Counts
		}
		if m := fitModel(windows); m != nil {
			models[family] = m
		}
	}
	if len(models) == 0 {
		return nil
	}
	return &Baseline{models}
}

// Knows reports whether the baseline can score a family. A nil one knows none.
func (b *Baseline) Knows(family mappings.Family) bool {
	return b != nil && b.models[familyKey(family)] != nil
}

// Score rates a window, which may be one of the sample's own. A family that the
// baseline does not know scores 0.
func (b *Baseline) Score(family mappings.Family, window *feature.Counts) Anomaly {
	return b.ScoreFrom(0, family, 1, func(int) *feature.Counts { return window })
}

// ScoreFrom is Score for the sum of some parts. It may give 0 for a window that scores below least,
// which spares the smallest windows the sum, and most others the autoencoder.
func (b *Baseline) ScoreFrom(least float32, family mappings.Family, parts int, part func(int) *feature.Counts) Anomaly {
	const rounding = 1.01
	if !b.Knows(family) {
		return Anomaly{}
	}
	m := b.models[familyKey(family)]
	if most, small := mostOfSmall(parts, part); small && rounding*scoreAgainst(m.Calibration.Usual, most) < least {
		return Anomaly{}
	}
	w := m.workspace()
	defer m.workspaces.Put(w)
	window := &w.sum
	window.Reset()
	for i := range parts {
		window.Merge(part(i))
	}
	if rounding*m.Calibration.score(m.most(window), window.Origin().Entity) < least {
		return Anomaly{}
	}
	total := m.measure(w, window)
	anomaly := Anomaly{Score: m.Calibration.score(total, window.Origin().Entity)}
	if anomaly.Score >= explainFrom {
		anomaly.Why = reasons(window.Features(), w.errors, total)
	}
	return anomaly
}

func reasons(features []feature.Feature, errors []float32, total float32) []Reason {
	const leastShare = 0.001
	var all []Reason
	for i, f := range features {
		if share := errors[i] / total; share >= leastShare {
			all = append(all, Reason{f.ID, f.Name(), share})
		}
	}
	slices.SortStableFunc(all, func(a, b Reason) int { return cmp.Compare(b.Share, a.Share) })
	return slices.Clone(all[:min(len(all), maxReasons)])
}

// format follows the features' version too, since a model holds their IDs.
func format() modelfile.Format {
	const layout = 1
	return modelfile.Format{Kind: "baseline", Version: 100*layout + feature.Version}
}

// MarshalBinary returns a whole model file. It holds hashes, and no log text.
func (b *Baseline) MarshalBinary() ([]byte, error) { return modelfile.Encode(format(), b.models) }

// UnmarshalBinary replaces b.
func (b *Baseline) UnmarshalBinary(data []byte) error {
	models, err := modelfile.Decode[map[familyKey]*model](format(), data)
	if err != nil {
		return err
	}
	for _, m := range models {
		if m == nil || !m.Autoencoder.valid() || !m.Calibration.valid() {
			return fmt.Errorf("%w: the baseline's parts do not fit together; train a new one", modelfile.ErrDamaged)
		}
	}
	b.models = models
	return nil
}
