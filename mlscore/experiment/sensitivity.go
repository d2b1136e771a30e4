package experiment

import (
	"math"
	"slices"

	"github.com/valence-siem/valence/mlscore/vft"
)

// steps is how finely a weight is moved from 0 to 1.
const steps = 100

// A Range says how far one weight may move, with its siblings keeping their
// proportions and every threshold chosen anew, while the winner stays.
type Range struct {
	Branch string  `json:"branch"`
	Class  string  `json:"class,omitempty"`
	Weight float64 `json:"weight"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	Below  string  `json:"winner_below,omitempty"`
	Above  string  `json:"winner_above,omitempty"`
}

// A lever is one weight, with the merits that hold when it is 0 and 1. The
// figure of merit is linear between them.
type lever struct {
	Range
	none, all vft.Merit
}

func (j *judge) levers(m vft.Merit) (levers []lever) {
	tier := []float64{m.Known, m.Unknown, m.Precision}
	for i, branch := range []string{"known", "unknown", "precision"} {
		none, all, free := extremes(tier, i)
		if free && (branch != "unknown" || slices.Max(m.UnknownClasses) > 0) {
			l := lever{Range{Branch: branch, Weight: tier[i]}, m, m}
			l.none.Known, l.none.Unknown, l.none.Precision = none[0], none[1], none[2]
			l.all.Known, l.all.Unknown, l.all.Precision = all[0], all[1], all[2]
			levers = append(levers, l)
		}
	}
	withheld := j.Withheld()
	for i, class := range j.Classes {
		if none, all, free := extremes(m.KnownClasses, i); free && m.Known > 0 {
			l := lever{Range{Branch: "known", Class: class.Name, Weight: m.KnownClasses[i]}, m, m}
			l.none.KnownClasses, l.all.KnownClasses = none, all
			levers = append(levers, l)
		}
		if none, all, free := extremes(m.UnknownClasses, i); free && m.Unknown > 0 && withheld[i] {
			l := lever{Range{Branch: "unknown", Class: class.Name, Weight: m.UnknownClasses[i]}, m, m}
			l.none.UnknownClasses, l.all.UnknownClasses = none, all
			levers = append(levers, l)
		}
	}
	return levers
}

// extremes sets one of some weights to 0 and to 1. It is not free if no other could take its share.
func extremes(weights []float64, i int) (none, all []float64, free bool) {
	rest := 1 - weights[i]
	if rest < tie {
		return nil, nil, false
	}
	none, all = make([]float64, len(weights)), make([]float64, len(weights))
	for other, weight := range weights {
		none[other] = weight / rest
	}
	none[i], all[i] = 0, 1
	return none, all, true
}

// frontier returns the thresholds that can be best under some weights: those
// more precise than every lower one, since a lower one detects no less.
func (j *judge) frontier(marks []mark) (front []vft.Rates) {
	sizes := j.sizes(noFold)
	j.sweep(marks, noFold, func(_ float64, t *tally) {
		var r vft.Rates
		for precision := j.precision(t); len(front) > 0 && front[len(front)-1].Precision <= precision; {
			r, front = front[len(front)-1], front[:len(front)-1]
		}
		j.fill(&r, t, sizes)
		front = append(front, r)
	})
	return front
}

// An envelope is a classifier's best figure at each step of a lever.
type envelope [steps + 1]float64

func (e *envelope) raise(l lever, front []vft.Rates) {
	for _, r := range front {
		from := l.none.Figure(r)
		slope := (l.all.Figure(r) - from) / steps
		for step := range e {
			if figure := from + slope*float64(step); figure > e[step] {
				e[step] = figure
			}
		}
	}
}

// reach walks from the lever's weight both ways until a rival passes the winner.
func (l lever) reach(winner *envelope, rivals []*envelope, names []string) Range {
	walk := func(from, by int) (last float64, rival string) {
		last = l.Weight
		for step := from; step >= 0 && step <= steps; step += by {
			best := winner[step] + tie
			for i, e := range rivals {
				if e[step] > best {
					best, rival = e[step], names[i]
				}
			}
			if rival != "" {
				break
			}
			last = float64(step) / steps
		}
		return last, rival
	}
	r := l.Range
	r.Low, r.Below = walk(int(math.Floor(l.Weight*steps)), -1)
	r.High, r.Above = walk(int(math.Ceil(l.Weight*steps)), 1)
	return r
}
