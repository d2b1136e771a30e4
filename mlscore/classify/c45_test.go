package classify

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestExpectedErrorsAreTheUpperLimitAtAQuarter(t *testing.T) {
	for leaf, want := range map[tally]float64{{0, 1}: 0.75, {6, 6}: 1.238, {0, 9}: 1.285, {1, 16}: 2.476} {
		if got := (c45{confidence: 0.25}).expectedErrors(leaf); math.Abs(got-want) > 0.001 {
			t.Errorf("%v: %v errors, want %v", leaf, got, want)
		}
	}
}

func TestPruningRemovesASplitThatChangesNoVerdict(t *testing.T) {
	grown := tree{{Children: 1}, {Children: 3}, {}, {}, {}}
	c45{confidence: 0.25}.prune(grown, []tally{{21, 36}, {1, 16}, {20, 20}, {0, 9}, {1, 7}}, 0)
	if kept := reachable(grown); len(kept) != 3 || !kept.valid(1) {
		t.Errorf("kept %v", kept)
	}
}

func TestGainRatioPrefersTheCleanerSplit(t *testing.T) {
	// The first column gains most, but by cutting the rows in half.
	table := &Table{columns: make([]binning, 3), starts: []int{0, 3, 6, 9}}
	h := histogram{{}, {400, 500}, {100, 500}, {}, {200, 200}, {300, 800}, {}, {280, 500}, {220, 500}}
	chooser := ratioChooser{grower: &grower{sample: &sample{Table: table}, splitFinder: splitFinder{minWeight: 2}}}
	if got := chooser.choose(nil, h, tally{500, 1000}); got.Column != 1 {
		t.Errorf("chose column %d, want 1, whose ratio is 0.328 against 0.278", got.Column)
	}
}

func TestC45IgnoresNoise(t *testing.T) {
	random, columns := rand.New(rand.NewPCG(1, 1)), make([]Column, 2)
	var threat []bool
	for row := range 1000 {
		columns[0].Numbers, columns[1].Numbers = append(columns[0].Numbers, float64(row/100)), append(columns[1].Numbers, random.Float64())
		threat = append(threat, row >= 300 != (random.IntN(10) == 0))
	}
	model, _ := fitAndScore(t, c45{confidence: 0.25, minLeaf: 2}, training(t, columns, threat))
	if got := model.content.Formula.Trees[0]; len(got) != 3 || got[0].Test != (test{Low: 1, Span: 2}) {
		t.Errorf("tree %v, want one split after the third value", got)
	}
}
