package technique

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/valence-siem/valence/mlscore/nn"
)

// A namer is a trained softmax layer cut down to each input's strongest
// weights, one byte each. A feature speaks for few techniques, so this loses
// little and is a fraction of the size.
type namer struct {
	Techniques []string
	Bias       []float32
	Step       float32 // what a weight of 1 is worth
	Links      []byte  // linksPerInput for each input: a 16-bit output, then a signed weight
}

const (
	linksPerInput = 24
	linkBytes     = 3
	rowBytes      = linksPerInput * linkBytes
)

func newNamer(network *nn.Network, techniques []string) namer {
	weights, bias := network.Layer(0)
	n := namer{Techniques: techniques, Bias: slices.Clone(bias)}
	n.Step = max(slices.Max(weights), -slices.Min(weights), 1) / math.MaxInt8
	order := make([]int, len(bias))
	for row := range slices.Chunk(weights, len(bias)) {
		// Softmax ignores a shift, so weights count from the usual one.
		usual := slices.Sorted(slices.Values(row))[len(row)/2]
		strength := func(output int) float32 { return max(row[output]-usual, usual-row[output]) }
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(strength(b), strength(a)), a-b) })
		links := make([]byte, rowBytes)
		for i, output := range order[:min(len(order), linksPerInput)] {
			steps := math.Round(float64((row[output] - usual) / n.Step))
			binary.LittleEndian.PutUint16(links[i*linkBytes:], uint16(output))
			links[i*linkBytes+2] = byte(int8(max(math.MinInt8, min(steps, math.MaxInt8))))
		}
		n.Links = append(n.Links, links...)
	}
	return n
}

// predict overwrites chances with that of each technique.
func (n *namer) predict(input nn.Vector, chances []float32) {
	copy(chances, n.Bias)
	for i, index := range input.Index {
		value := input.Value[i] * n.Step
		for link := range slices.Chunk(n.Links[index*rowBytes:][:rowBytes], linkBytes) {
			chances[binary.LittleEndian.Uint16(link)] += value * float32(int8(link[2]))
		}
	}
	nn.Softmax.Activate(chances)
}

// fits reports whether predict is safe on inputs of that size.
func (n *namer) fits(inputs int) bool {
	if len(n.Bias) == 0 || len(n.Bias) != len(n.Techniques) || len(n.Links) != inputs*rowBytes {
		return false
	}
	for link := range slices.Chunk(n.Links, linkBytes) {
		if int(binary.LittleEndian.Uint16(link)) >= len(n.Bias) {
			return false
		}
	}
	return isFinite(float64(n.Step)) && !slices.ContainsFunc(n.Bias, func(b float32) bool { return !isFinite(float64(b)) })
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
