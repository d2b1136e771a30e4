package nn

import (
	"math"
	"slices"
	"testing"
)

func marshal(t testing.TB, n *Network) []byte {
	t.Helper()
	data, err := n.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAStoredNetworkPredictsTheSame(t *testing.T) {
	n, read := newNetwork(t, small()), new(Network)
	if err := read.UnmarshalBinary(marshal(t, n)); err != nil {
		t.Fatal(err)
	}
	requireNear(t, n.NewPredictor().Predict(ones(0, 1)), read.NewPredictor().Predict(ones(0, 1)), 0)
}

func TestUnmarshalRefusesAnUnsafeNetwork(t *testing.T) {
	for name, damage := range map[string]func(*Network){
		"not a number":    func(n *Network) { n.params[3] = float32(math.NaN()) },
		"too few weights": func(n *Network) { n.shape.Inputs++ },
	} {
		n := newNetwork(t, small())
		damage(n)
		if new(Network).UnmarshalBinary(marshal(t, n)) == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(marshal(f, newNetwork(f, coin())))
	f.Add(marshal(f, newNetwork(f, small())))
	f.Fuzz(func(t *testing.T, data []byte) {
		var n, again Network
		if n.UnmarshalBinary(data) != nil {
			return
		}
		n.NewPredictor().Predict(ones(uint32(n.Shape().Inputs - 1)))
		if err := again.UnmarshalBinary(marshal(t, &n)); err != nil || !slices.Equal(n.params, again.params) {
			t.Fatalf("no round trip: %v", err)
		}
	})
}
