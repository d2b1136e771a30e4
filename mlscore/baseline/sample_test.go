package baseline

import (
	"bytes"
	"encoding"
	"math/rand/v2"
	"testing"

	"github.com/valence-siem/valence/mappings"
)

func marshal(t testing.TB, m encoding.BinaryMarshaler) []byte {
	t.Helper()
	data, err := m.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func shuffledSample(seed uint64) *Sample {
	var s site
	for _, key := range rand.New(rand.NewPCG(seed, 0)).Perm(MaxWindows + 200) {
		window := s.window("laptop", key)
		s.Offer(uint64(2*key), mappings.Windows, window)
		window.Reset() // the sample has its own copy
	}
	return &s.Sample
}

func TestSampleKeepsTheLowestKeys(t *testing.T) {
	s := shuffledSample(1)
	const highest = 2 * (MaxWindows - 1)
	for key, want := range map[uint64]bool{0: false, 1: true, highest - 1: true, highest: false, highest + 1: false} {
		if got := s.Wants(key, mappings.Windows); got != want || !s.Wants(key, mappings.Zeek) {
			t.Errorf("key %d: wanted %v", key, got)
		}
	}
}

func TestOrderOfOffersAndStorageNeverChangeTheBaseline(t *testing.T) {
	first, read := shuffledSample(1), new(Sample)
	if err := read.UnmarshalBinary(marshal(t, shuffledSample(2))); err != nil {
		t.Fatal(err)
	}
	if b := Fit(first); b == nil || !bytes.Equal(marshal(t, b), marshal(t, Fit(read))) {
		t.Error("the baselines differ")
	}
}

func TestASampleThatForgetsHalvesEachEarlierWeek(t *testing.T) {
	const weeks, perWeek = 10, 5000
	var s site
	s.Forgets = true
	window, weekOf := s.window("laptop", 0), map[uint64]int{}
	for i := range int64(weeks * perWeek) {
		key := s.Key("laptop", 1_700_000_000_000+i*halfLifeMillis/perWeek)
		weekOf[key] = int(i / perWeek)
		s.Offer(key, mappings.Windows, window)
	}
	var held [weeks]int
	for _, w := range s.windows[familyKey(mappings.Windows)] {
		held[weekOf[w.Key]]++
	}
	for age, want := range []int{MaxWindows / 2, MaxWindows / 4, MaxWindows / 8} {
		if got := held[weeks-1-age]; got < want*3/4 || got > want*5/4 {
			t.Errorf("windows by week: %v", held)
		}
	}
}
