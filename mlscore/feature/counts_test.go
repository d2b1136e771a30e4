package feature

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/valence-siem/valence/mappings"
)

func marshal(t testing.TB, c *Counts) []byte {
	t.Helper()
	data, err := c.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func connections(random *rand.Rand, size int) (events []*mappings.Event) {
	for range size {
		address := fmt.Sprintf("2001:db8::%x", random.IntN(size))
		e := event("conn", 0, "id.resp_h", address, "proto", "tcp", "id.resp_p", fmt.Sprint(random.IntN(40)))
		e.Time = time.Unix(random.Int64N(1e6), 0)
		events = append(events, e)
	}
	return events
}

func TestOrderAndSplitNeverMatter(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		events := connections(random, 1+random.IntN(4*MaxPerGroup))
		want := marshal(t, count(events...))
		random.Shuffle(len(events), func(i, j int) { events[i], events[j] = events[j], events[i] })
		var merged Counts
		for part := range slices.Chunk(events, 40+random.IntN(len(events))) {
			merged.Merge(count(part...))
			merged.Merge(&Counts{})
		}
		if !bytes.Equal(want, marshal(t, &merged)) {
			t.Fatalf("seed %d: merging the parts gave other counts", seed)
		}
	}
}

func TestAFloodIsBoundedAndSparesOtherGroups(t *testing.T) {
	counts := count(connections(rand.New(rand.NewPCG(1, 0)), 20*MaxPerGroup)...)
	counts.Compact()
	const features = MaxPerGroup + 40 + 1 // addresses, ports, and the kind
	if len(counts.Features()) != features || counts.Bytes() > 16*features+64 {
		t.Errorf("%d features in %d bytes", len(counts.Features()), counts.Bytes())
	}
}

func TestAbsorbSaturatesAndKeepsTheLesserName(t *testing.T) {
	f := newFeature(Kind, []byte("b"))
	f.Count = math.MaxUint32 - 1
	f.absorb(newFeature(Kind, []byte("a")))
	f.absorb(newFeature(Kind, []byte("c")))
	if f.Count != math.MaxUint32 || f.Name() != "a" {
		t.Errorf("%q counted %d times", f.Name(), f.Count)
	}
}

func TestStoredCountsReadBackUnlessTheVersionDiffers(t *testing.T) {
	want, got := count(connections(rand.New(rand.NewPCG(1, 0)), 50)...), count(event("System", 1))
	data := marshal(t, want)
	if err := got.UnmarshalBinary(data); err != nil || !slices.Equal(want.Features(), got.Features()) || want.Origin() != got.Origin() {
		t.Errorf("no round trip: %v", err)
	}
	data[1]++
	if got.UnmarshalBinary(data) == nil {
		t.Error("another version was accepted")
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(marshal(f, count(process(`C:\a.exe`, `C:\b.exe`, "a /x"))))
	f.Fuzz(func(t *testing.T, data []byte) {
		var counts, again Counts
		if counts.UnmarshalBinary(data) != nil {
			return
		}
		if err := again.UnmarshalBinary(marshal(t, &counts)); err != nil || !slices.Equal(counts.Features(), again.Features()) {
			t.Fatalf("no round trip: %v", err)
		}
	})
}
