package classify

import "math"

// negligible is a weight that only rounding explains.
const negligible = 1e-7

// A tally is what some rows add up to: the weight of their threats and of them
// all or, in gradient boosting, their residuals and curvature.
type tally struct{ sum, weight float64 }

func (t tally) plus(u tally) tally  { return tally{t.sum + u.sum, t.weight + u.weight} }
func (t tally) minus(u tally) tally { return tally{t.sum - u.sum, t.weight - u.weight} }

// rest is the weight of the normal rows.
func (t tally) rest() float64 { return t.weight - t.sum }

func (t tally) pure() bool { return min(t.sum, t.rest()) < negligible }

func (t tally) smoothedShare() float64 { return (t.sum + 1) / (t.weight + 2) }

// information is the classes' entropy times the weight, in nats.
func (t tally) information() float64 {
	if t.pure() {
		return 0
	}
	share := t.sum / t.weight
	return -t.sum*math.Log(share) - t.rest()*math.Log(1-share)
}

// A histogram has a tally for every code of every column.
type histogram []tally

func (t *Table) newHistogram() histogram { return make(histogram, t.starts[len(t.columns)]) }

func (t *Table) bins(h histogram, column int) []tally { return h[t.starts[column]:t.starts[column+1]] }

func (s *sample) count(h histogram, rows []int32) {
	clear(h)
	starts := s.starts[:len(s.columns)]
	for _, row := range rows {
		add, codes := s.tallies[row], s.row(row)[:len(starts)]
		for column, start := range starts {
			bin := &h[start+int(codes[column])]
			bin.sum += add.sum
			bin.weight += add.weight
		}
	}
}

func sum(bins []tally) (total tally) {
	for _, bin := range bins {
		total = total.plus(bin)
	}
	return total
}
