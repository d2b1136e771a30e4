package experiment

import (
	"cmp"
	"slices"

	"github.com/valence-siem/valence/mlscore/vft"
)

// Scores are what one classifier, with one choice of settings, said in both experiments.
type Scores struct {
	Classifier string
	Settings   string
	Known      []float64   // by row
	Unknown    [][]float64 // by class, for its Members; nil if it is not Withheld
	Probes     []float64   // for the Probes of all withheld classes
}

// A mark is one score. Its class is that which was withheld, or asKnown.
type mark struct {
	score      float64
	row, class int32
}

const (
	asKnown = -1
	noFold  = -1
	// tie absorbs the rounding of running sums, so that equal figures count as equal.
	tie = 1e-11
)

// A judge measures scores against labels.
type judge struct {
	*Labels
	members      [][]int
	normalWeight float64 // how many real normal rows each one here stands for
}

// marks returns all the scores, the highest first.
func (j *judge) marks(s *Scores) []mark {
	marks := make([]mark, 0, 2*len(s.Known))
	for row, score := range s.Known {
		marks = append(marks, mark{score, int32(row), asKnown})
	}
	for class, scores := range s.Unknown {
		for i, score := range scores {
			marks = append(marks, mark{score, int32(j.members[class][i]), int32(class)})
		}
	}
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Compare(b.score, a.score) })
	return marks
}

// A tally counts what is flagged.
type tally struct {
	known, unknown []int // by class
	hits, alarms   int
}

func (j *judge) newTally() *tally {
	return &tally{known: make([]int, len(j.Classes)), unknown: make([]int, len(j.Classes))}
}

func (j *judge) flag(t *tally, m mark) {
	switch classes := j.Of[m.row]; {
	case m.class != asKnown:
		t.unknown[m.class]++
	case len(classes) == 0:
		t.alarms++
	default:
		t.hits++
		for _, class := range classes {
			t.known[class]++
		}
	}
}

// precision is 0 when nothing is flagged, so that silence earns nothing.
func (j *judge) precision(t *tally) float64 {
	if t.hits == 0 {
		return 0
	}
	return float64(t.hits) / (float64(t.hits) + j.normalWeight*float64(t.alarms))
}

// sizes counts each class's rows outside one fold.
func (j *judge) sizes(without int) []float64 {
	sizes := make([]float64, len(j.Classes))
	for class, rows := range j.members {
		for _, row := range rows {
			if j.Folds[row] != without {
				sizes[class]++
			}
		}
	}
	return sizes
}

// fill turns counts into rates. A class with no rows has a rate of 0.
func (j *judge) fill(r *vft.Rates, t *tally, sizes []float64) {
	r.Known, r.Unknown, r.Precision = r.Known[:0], r.Unknown[:0], j.precision(t)
	for class, size := range sizes {
		r.Known = append(r.Known, float64(t.known[class])/max(size, 1))
		r.Unknown = append(r.Unknown, float64(t.unknown[class])/max(size, 1))
	}
}

// sweep lowers the threshold through every distinct score outside one fold. It
// passes over those that add only false alarms, since none of them can be best.
func (j *judge) sweep(marks []mark, without int, visit func(threshold float64, t *tally)) {
	t, gained := j.newTally(), false
	for i, m := range marks {
		if j.Folds[m.row] != without {
			j.flag(t, m)
			gained = gained || j.isThreat(int(m.row))
		}
		if gained && (i == len(marks)-1 || marks[i+1].score != m.score) {
			visit(m.score, t)
			gained = false
		}
	}
}

// A choice is a threshold of one of a classifier's sets of scores.
type choice struct {
	scores            *Scores
	threshold, figure float64
}

// improve replaces each of best with any better threshold under the merit at
// the same place. Ties stay with the earlier scores and the higher threshold.
func (j *judge) improve(best []choice, merits []vft.Merit, s *Scores, marks []mark, without int) {
	var rates vft.Rates
	sizes := j.sizes(without)
	j.sweep(marks, without, func(threshold float64, t *tally) {
		j.fill(&rates, t, sizes)
		for i, merit := range merits {
			if figure := merit.Figure(rates); best[i].scores == nil || figure > best[i].figure+tie {
				best[i] = choice{s, threshold, figure}
			}
		}
	})
}
