package feature

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestBundledCountsReadBackUnlessDamaged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	want := []*Counts{count(connections(random, 300)...), {}, count(connections(random, 50)...)}
	new(Packer).Pack(want[2])
	bundle := NewBundle(want)
	got, err := bundle.Open()
	if err != nil || len(got) != len(want) {
		t.Fatalf("%d counts: %v", len(got), err)
	}
	for i := range want {
		if !bytes.Equal(marshal(t, want[i]), marshal(t, &got[i])) {
			t.Errorf("counts %d changed", i)
		}
	}
	bundle.Names = bundle.Names[1:]
	if _, err := bundle.Open(); err == nil {
		t.Error("a missing name was accepted")
	}
}
