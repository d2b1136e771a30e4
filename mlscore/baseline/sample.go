package baseline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mlscore/feature"
	"github.com/valence-siem/valence/mlscore/modelfile"
)

// MaxWindows is how many windows of each family a Sample keeps.
const MaxWindows = 1024

// A Sample is a bounded choice of quiet windows. It keeps those with the lowest
// keys, so the order of offers never matters. The zero value is empty.
type Sample struct {
	windows map[mappings.Family][]keyed // by key
}

type keyed struct {
	Key    uint64
	Counts *feature.Counts
}

// Wants reports whether Offer would keep a window, so that a caller can save
// building it.
func (s *Sample) Wants(key uint64, family mappings.Family) bool {
	_, wanted := s.place(key, family)
	return wanted
}

// Offer copies the window if the sample wants it. The key is a hash of the
// window's entity and time; a key that the sample holds already is ignored.
func (s *Sample) Offer(key uint64, family mappings.Family, window *feature.Counts) {
	i, wanted := s.place(key, family)
	if !wanted || len(window.Features()) == 0 {
		return
	}
	if s.windows == nil {
		s.windows = map[mappings.Family][]keyed{}
	}
	own := new(feature.Counts)
	own.Merge(window)
	held := s.windows[family]
	s.windows[family] = slices.Insert(held[:min(len(held), MaxWindows-1)], i, keyed{key, own})
}

func (s *Sample) place(key uint64, family mappings.Family) (int, bool) {
	i, held := slices.BinarySearchFunc(s.windows[family], key, func(w keyed, key uint64) int { return cmp.Compare(w.Key, key) })
	return i, !held && i < MaxWindows
}

func sampleFormat() modelfile.Format { return modelfile.Format{Kind: "baseline-sample", Version: 1} }

// MarshalBinary gives equal bytes for equal samples.
func (s *Sample) MarshalBinary() ([]byte, error) { return modelfile.Encode(sampleFormat(), s.windows) }

// UnmarshalBinary replaces s.
func (s *Sample) UnmarshalBinary(data []byte) error {
	stored, err := modelfile.Decode[map[mappings.Family][]keyed](sampleFormat(), data)
	if err != nil {
		return err
	}
	var read Sample
	for family, windows := range stored {
		for _, w := range windows {
			if w.Counts == nil {
				return fmt.Errorf("%w: a window has no features", modelfile.ErrDamaged)
			}
			read.Offer(w.Key, family, w.Counts)
		}
	}
	*s = read
	return nil
}
