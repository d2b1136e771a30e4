package nn

import "slices"

// Attribution says how much each of the input's entries adds to one output's
// logit: its value times the logit's gradient there.
func (p *Predictor) Attribution(input Vector, output int) []float32 {
	gradient := make([]float32, len(p.Logits(input)))
	gradient[output] = 1
	for i, l := range slices.Backward(p.network.layers[1:]) {
		below, weights := make([]float32, l.in), p.network.weights(l)
		for unit, value := range p.units[i] {
			if value > 0 {
				below[unit] = dot(weights.Row(unit), gradient)
			}
		}
		gradient = below
	}
	shares, weights := make([]float32, len(input.Index)), p.network.weights(p.network.layers[0])
	for i, index := range input.Index {
		shares[i] = input.Value[i] * dot(weights.Row(int(index)), gradient)
	}
	return shares
}

func dot(a, b []float32) (sum float32) {
	for i, value := range a {
		sum += value * b[i]
	}
	return sum
}
