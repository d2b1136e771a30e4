package nn

import (
	"math"
	"testing"
)

// With no biases, a network of rectifiers is its gradient times its input.
func TestAttributionsAddUpToTheLogit(t *testing.T) {
	n, err := New(Shape{Inputs: 9, Hidden: []int{12, 7}, Heads: []Head{{Sigmoid, 3}}}, 4)
	if err != nil {
		t.Fatal(err)
	}
	p, input := n.NewPredictor(), Vector{[]uint32{1, 4, 8}, []float32{0.5, 2, 1}}
	shares := p.Attribution(input, 2)
	if want := p.Logits(input)[2]; want == 0 || math.Abs(float64(shares[0]+shares[1]+shares[2]-want)) > 1e-5 {
		t.Errorf("shares %v, logit %v", shares, want)
	}
}
