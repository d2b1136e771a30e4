package nn

import (
	"math"
	"math/rand/v2"
	"testing"
)

func newNetwork(t testing.TB, shape Shape) *Network {
	t.Helper()
	n, err := New(shape, 1)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func randomVector(random *rand.Rand, size, entries int) (v Vector) {
	for range entries {
		v.Add(uint32(random.IntN(size)), random.Float32())
	}
	return v
}

func randomExamples(shape Shape, count, entries int) []Example {
	random := rand.New(rand.NewPCG(2, 2))
	examples := make([]Example, count)
	for i := range examples {
		examples[i] = Example{Input: randomVector(random, shape.Inputs, entries), Target: randomVector(random, shape.Outputs(), 4)}
	}
	return examples
}

func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	for _, hidden := range [][]int{nil, {7}, {9, 3, 17}, {3, wideLayer + 500, 1}} {
		shape := Shape{Inputs: 12, Hidden: hidden, Heads: []Head{{Sigmoid, 2}, {Softmax, 3}, {Linear, 2}}}
		n, examples := newNetwork(t, shape), randomExamples(shape, 7, 5)
		for _, l := range n.layers {
			for i := range l.out {
				n.bias(l)[i] = 0.1 // off the ReLU's kink, where there is no gradient
			}
		}
		examples[0].Weight, examples[1].Mask = 3, []float32{0, 2, 0.5, 1, 1, 1, 0}
		b := newBatch(n, len(examples))
		b.load(examples, 0, nil)
		b.forward()
		gradients := make([]float32, len(n.params))
		b.backward(func(offset int, gradient []float32) { copy(gradients[offset:], gradient) })
		for i, weight := range n.params {
			const nudge = 1e-3
			n.params[i] = weight + nudge
			above := b.forward()
			n.params[i] = weight - nudge
			below := b.forward()
			n.params[i] = weight
			if want := (above - below) / (2 * nudge * float64(len(examples))); math.Abs(want-float64(gradients[i])) > 1e-3 {
				t.Errorf("hidden %v, weight %d: gradient %v, by differences %v", hidden, i, gradients[i], want)
			}
		}
	}
}
