package classify

import (
	"math"
	"slices"

	"github.com/valence-siem/valence/mlscore/nn"
)

// An input is the one entry that a code makes in a row's vector.
type input struct {
	_     struct{} `cbor:",toarray"`
	Index uint32
	Value float32
}

// inputs turn rows into vectors, by column and then by code.
type inputs [][]input

// newInputs gives each category, and each column's being missing, an index of
// its own. Numbers are standardised on the training rows, after a logarithm
// that tames counts of bytes.
func newInputs(s *sample) (all inputs, width int) {
	h := s.newHistogram()
	s.count(h, s.rows)
	for column, b := range s.columns {
		entries := make([]input, b.codes())
		for code := range entries {
			entries[code] = input{Index: uint32(width + code), Value: 1}
		}
		if !b.Nominal {
			for i, value := range standardise(b.typical, s.bins(h, column)[1:]) {
				entries[i+1] = input{Index: uint32(width + 1), Value: float32(value)}
			}
		}
		all, width = append(all, entries), int(entries[len(entries)-1].Index)+1
	}
	return all, width
}

func standardise(numbers []float64, bins []tally) []float64 {
	const limit = 5 // standard deviations
	values, count := make([]float64, len(numbers)), sum(bins).weight
	var mean, variance float64
	for i, number := range numbers {
		values[i] = math.Copysign(math.Log1p(math.Abs(number)), number)
		mean += values[i] * (bins[i].weight / count)
	}
	for i, value := range values {
		variance += (value - mean) * (value - mean) * bins[i].weight / count
	}
	if count == 0 || variance == 0 {
		return make([]float64, len(numbers))
	}
	for i, value := range values {
		values[i] = min(max((value-mean)/math.Sqrt(variance), -limit), limit)
	}
	return values
}

func (in inputs) newVector() nn.Vector {
	return nn.Vector{Index: make([]uint32, len(in)), Value: make([]float32, len(in))}
}

func (in inputs) fill(v nn.Vector, codes []uint8) nn.Vector {
	for column, code := range codes {
		entry := in[column][code]
		v.Index[column], v.Value[column] = entry.Index, entry.Value
	}
	return v
}

func (in inputs) valid(columns []binning, width int) bool {
	unfit := func(e input) bool { return int(e.Index) >= width || !moderate(e.Value) }
	return slices.EqualFunc(in, columns, func(entries []input, b binning) bool {
		return len(entries) == b.codes() && !slices.ContainsFunc(entries, unfit)
	})
}
