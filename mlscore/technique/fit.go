package technique

import (
	"context"

	"slices"

	"github.com/valence-siem/valence/mlscore/nn"
	"github.com/valence-siem/valence/mlscore/text"
)

// Settings say how to fit. The same examples, in the same order, and the same
// seed give the same model on any number of cores.
type Settings struct {
	Seed     uint64
	Progress func(done, total int) // called after each round of training; may be nil
}

// Fit trains a model on all the examples. It first trains one for each fold of
// a cross-validation, which calibrates the model and says how good it is.
func Fit(ctx context.Context, examples []Example, s Settings) (*Model, Validation, error) {
	all := weigh(examples)
	foldOf, err := assignFolds(all, s.Seed)
	if err != nil {
		return nil, Validation{}, err
	}
	var verdicts []verdict
	for fold := range folds {
		held := func(e weighted) bool { return foldOf[e.Occasion] == fold }
		m, err := fitStages(ctx, slices.DeleteFunc(slices.Clone(all), held), s.Seed)
		if err != nil {
			return nil, Validation{}, err
		}
		p := m.NewPredictor()
		for _, e := range all {
			if held(e) {
				verdicts = append(verdicts, p.judge(e))
			}
		}
		s.report(fold + 1)
	}
	m, err := fitStages(ctx, all, s.Seed)
	if err != nil {
		return nil, Validation{}, err
	}
	s.report(folds + 1)
	m.calibration = calibrate(trialsOf(verdicts))
	return m, validate(verdicts, m.calibration), nil
}

func (s Settings) report(done int) {
	if s.Progress != nil {
		s.Progress(done, folds+1)
	}
}

func fitStages(ctx context.Context, examples []weighted, seed uint64) (*Model, error) {
	m := &Model{}
	if err := m.fitThreat(ctx, withVariants(examples), seed); err != nil {
		return nil, err
	}
	return m, m.fitNamer(ctx, examples, seed)
}

func (m *Model) fitThreat(ctx context.Context, examples []weighted, seed uint64) (err error) {
	var x text.Extractor
	var set trainingSet
	for _, e := range examples {
		var target nn.Vector
		if e.Attack {
			target.Add(0, 1)
		}
		set.add(x.Context(e.Command), target, e.weight)
	}
	m.context, m.threat, err = set.fit(ctx, nn.Head{Kind: nn.Sigmoid, Size: 1},
		nn.Settings{Epochs: 6, Rate: 0.05, InputDropout: 0.3, Anneal: true, Seed: seed})
	return err
}

// parentShare of a sub-technique's label goes to its parent, which so learns
// what all its sub-techniques have in common.
const parentShare = 0.35

func (m *Model) fitNamer(ctx context.Context, examples []weighted, seed uint64) error {
	var techniques []string
	for _, e := range examples {
		for _, id := range e.Techniques {
			techniques = append(techniques, id, parentOf(id))
		}
	}
	slices.Sort(techniques)
	techniques = slices.Compact(techniques)

	var x text.Extractor
	var set trainingSet
	for _, e := range examples {
		var target nn.Vector
		for _, id := range e.Techniques {
			output, _ := slices.BinarySearch(techniques, id)
			parent, _ := slices.BinarySearch(techniques, parentOf(id))
			target.Add(uint32(output), (1-parentShare)/float32(len(e.Techniques)))
			target.Add(uint32(parent), parentShare/float32(len(e.Techniques)))
		}
		if len(e.Techniques) > 0 {
			set.add(x.Content(e.Command), target, e.weight)
		}
	}
	content, network, err := set.fit(ctx, nn.Head{Kind: nn.Softmax, Size: len(techniques)},
		nn.Settings{Epochs: 20, Rate: 0.15, InputDropout: 0.3, WeightDecay: 0.1, Anneal: true, Seed: seed})
	if err != nil {
		return err
	}
	m.content, m.namer = content, newNamer(network, techniques)
	return nil
}

type trainingSet struct {
	features [][]uint32
	examples []nn.Example
}

func (t *trainingSet) add(features []uint32, target nn.Vector, weight float32) {
	t.features = append(t.features, slices.Clone(features))
	t.examples = append(t.examples, nn.Example{Target: target, Weight: weight})
}

// fit trains a single layer: on a few thousand examples a hidden one validates no better.
func (t *trainingSet) fit(ctx context.Context, head nn.Head, s nn.Settings) (*vocabulary, *nn.Network, error) {
	v := learnVocabulary(t.features)
	for i, features := range t.features {
		v.encode(features, &t.examples[i].Input)
	}
	network, err := nn.New(nn.Shape{Inputs: v.size, Heads: []nn.Head{head}}, s.Seed)
	if err != nil {
		return nil, nil, err
	}
	_, err = network.Train(ctx, t.examples, s)
	return v, network, err
}
