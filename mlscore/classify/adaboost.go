package classify

import (
	"context"
	"fmt"
	"math"
)

// adaBoost is AdaBoost.M1, by reweighting, over a learner of one tree or lookup.
type adaBoost struct {
	base   Learner
	rounds int
}

func (a adaBoost) Name() string     { return "adaboost-" + a.base.Name() }
func (a adaBoost) Settings() string { return fmt.Sprintf("rounds=%d %s", a.rounds, a.base.Settings()) }

func (a adaBoost) Alternatives() []Learner {
	return []Learner{adaBoost{a.base, 3 * a.rounds}, adaBoost{a.base.Alternatives()[0], a.rounds}}
}

func (a adaBoost) fit(ctx context.Context, s *sample) (formula, error) {
	committee, wrong := formula{Logistic: true}, make([]bool, len(s.rows))
	for round := 0; round < a.rounds && ctx.Err() == nil; round++ {
		member, err := a.base.fit(ctx, s)
		if err != nil {
			return formula{}, err
		}
		rate := errorRate(s, &member, wrong)
		if rate == 0 || rate > 0.5-negligible {
			if round == 0 {
				return member, nil
			}
			break
		}
		committee.addVoter(member, math.Log((1-rate)/rate))
		// The mistakes get half of the weight, whose sum stays the same.
		for i, row := range s.rows {
			share := 1 - rate
			if wrong[i] {
				share = rate
			}
			s.weigh(row, s.tallies[row].weight/(2*share))
		}
	}
	return committee, nil
}

func errorRate(s *sample, member *formula, wrong []bool) float64 {
	boundary, mistakes := 0.5, 0.0
	if member.Logistic {
		boundary = 0
	}
	for i, row := range s.rows {
		if wrong[i] = (member.sum(s.row(row)) > boundary) != s.threat[row]; wrong[i] {
			mistakes += s.tallies[row].weight
		}
	}
	return mistakes / float64(len(s.rows))
}

func (f *formula) addVoter(member formula, strength float64) {
	for _, l := range member.Lookups {
		l.Vote = strength
		f.Lookups = append(f.Lookups, l)
	}
	for _, t := range member.Trees {
		for i := range t {
			t[i].Value = float32(vote(t[i].Value > 0.5, strength))
		}
		f.Trees = append(f.Trees, t)
	}
}
