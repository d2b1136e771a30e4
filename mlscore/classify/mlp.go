package classify

import (
	"context"
	"fmt"
	"slices"

	"github.com/valence-siem/valence/mlscore/nn"
)

// mlp is a multilayer perceptron with one hidden layer.
type mlp struct {
	hidden  int
	dropout float32 // of inputs
}

func (mlp) Name() string       { return "mlp" }
func (m mlp) Settings() string { return fmt.Sprintf("hidden=%d dropout=%g", m.hidden, m.dropout) }

func (m mlp) Alternatives() []Learner {
	return []Learner{mlp{2 * m.hidden, m.dropout}, mlp{m.hidden, 0}}
}

func (m mlp) fit(ctx context.Context, s *sample) (formula, error) {
	const steps, batchSize, minEpochs, maxEpochs = 1500, 64, 3, 200
	in, width := newInputs(s)
	shape := nn.Shape{Inputs: width, Hidden: []int{m.hidden}, Heads: []nn.Head{{Kind: nn.Sigmoid, Size: 1}}}
	network, err := nn.New(shape, s.random.Uint64())
	if err != nil {
		return formula{}, err
	}
	examples := s.examples(in)
	_, err = network.Train(ctx, examples, nn.Settings{
		Epochs: min(max(steps*batchSize/len(examples), minEpochs), maxEpochs), BatchSize: batchSize,
		Rate: 0.01, Anneal: true, WeightDecay: 0.01, InputDropout: m.dropout, Seed: s.random.Uint64(),
	})
	return formula{Perceptron: &perceptron{in, network}, Logistic: true}, err
}

// examples bounds memory: of a large table it takes a random part, in which each
// class has up to half of the room and is weighted back to its true share.
func (s *sample) examples(in inputs) (examples []nn.Example) {
	const maxPerClass = 1 << 15
	rows, threat := slices.Clone(s.rows), nn.Vector{Index: []uint32{0}, Value: []float32{1}}
	s.shuffle(rows)
	var taken [2]int
	sizes := [2]float64{s.classes.rest(), s.classes.sum}
	for _, row := range rows {
		class := int(s.target(row))
		if taken[class]++; taken[class] > maxPerClass {
			continue
		}
		e := nn.Example{Input: in.fill(in.newVector(), s.row(row)), Weight: float32(max(1, sizes[class]/maxPerClass))}
		if s.threat[row] {
			e.Target = threat
		}
		examples = append(examples, e)
	}
	return examples
}

// A perceptron is a network whose one output is log-odds.
type perceptron struct {
	Inputs  inputs
	Network *nn.Network
}

func (p *perceptron) valid(columns []binning) bool {
	if p.Network == nil {
		return false
	}
	shape := p.Network.Shape()
	if len(shape.Hidden) != 1 || shape.Outputs() != 1 {
		return false
	}
	for layer := range 2 {
		if weights, bias := p.Network.Layer(layer); !moderate(weights...) || !moderate(bias...) {
			return false
		}
	}
	return p.Inputs.valid(columns, shape.Inputs)
}
