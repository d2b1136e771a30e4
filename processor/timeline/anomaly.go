package timeline

import (
	"slices"
	"strings"

	"github.com/valence-siem/valence/mlscore/baseline"
	"github.com/valence-siem/valence/mlscore/feature"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/window"
)

const (
	// leastAnomaly is the lowest baseline score that counts as evidence.
	leastAnomaly = 0.2
	maxReasons   = 3
)

// BaselineFor picks the baseline that scores a window, or nil while there is none.
type BaselineFor func(window.Window) *baseline.Baseline

// A windowJudge scores consecutive windows. On a quiet entity, neighbours often
// hold the same panes, and share one score.
type windowJudge struct {
	baseline *baseline.Baseline
	panes    window.Series
	score    baseline.Anomaly
	counter  feature.Counter
}

func (j *windowJudge) anomaly(w window.Window, b *baseline.Baseline) *evidence.Anomaly {
	family := w.Entity().Family
	if !b.Knows(family) {
		return nil
	}
	if b != j.baseline || !slices.Equal(w.Panes, j.panes) {
		j.baseline, j.panes, j.score = b, w.Panes, b.ScoreFrom(leastAnomaly, family, len(w.Panes), w.FeaturesOf)
	}
	if j.score.Score < leastAnomaly {
		return nil
	}
	cause := likeliestCause(w.Panes, func(p *window.Pane) float32 { return shareIn(&p.Features, j.score.Why) })
	why := j.score.Why[:min(len(j.score.Why), maxReasons)]
	verdict := unusual(float64(j.score.Score), why)
	if isOutsider(w) {
		verdict.Chance *= outsiderWeight
	}
	anomaly := pin(verdict, w, cause)
	anomaly.Samples = eventsBehind(cause, why, &j.counter)
	return anomaly
}

func unusual(score float64, why []baseline.Reason) *evidence.Verdict {
	v := &evidence.Verdict{Model: evidence.Baseline, Title: "Unusual activity for this site", Score: score, Chance: anomalyChance(score)}
	for _, reason := range why {
		v.Features = append(v.Features, signOf(reason))
	}
	v.Example = strings.Join(v.Features, "; ")
	v.Reason = "its activity is unusual for this site" + firstSign(v.Features)
	return v
}

// anomalyChance discounts the scores below 0.5: what is merely uncommon is rarely an attack.
func anomalyChance(score float64) float64 { return score * min(1, 4*score*score) }

// Offer gives a window to a baseline's sample if it is quiet, and reports
// whether the sample took it.
func Offer(sample *baseline.Sample, w window.Window) bool {
	entity := w.Entity()
	key := sample.Key(entity.Name, int64(w.Start))
	if !sample.Wants(key, entity.Family) || !w.Quiet() {
		return false
	}
	sample.Offer(key, entity.Family, w.Features())
	return true
}
