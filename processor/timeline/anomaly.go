package timeline

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/valence-siem/valence/mlscore/baseline"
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
}

func (j *windowJudge) anomaly(w window.Window, b *baseline.Baseline) *evidence.Anomaly {
	family := w.Entity().Family
	if !b.Knows(family) {
		return nil
	}
	if b != j.baseline || !slices.Equal(w.Panes, j.panes) {
		*j = windowJudge{b, w.Panes, b.Score(family, w.Features())}
	}
	if j.score.Score < leastAnomaly {
		return nil
	}
	cause := likeliestCause(w.Panes, j.score.Why)
	anomaly := &evidence.Anomaly{Window: w.Start, First: cause.First, Last: cause.Last, Host: cause.Host, Score: j.score.Score}
	for _, reason := range j.score.Why[:min(len(j.score.Why), maxReasons)] {
		anomaly.Why = append(anomaly.Why, reason.Name)
	}
	return anomaly
}

// likeliestCause finds the pane with most of what is unusual. A pane with other
// evidence counts for more, so that one happening makes one alert.
func likeliestCause(panes window.Series, why []baseline.Reason) *window.Pane {
	const evidenceBonus = 3
	cause, most := panes[0], float32(0)
	for _, p := range panes {
		var share float32
		for _, reason := range why {
			if p.Features.Has(reason.Feature) {
				share += reason.Share
			}
		}
		if len(p.Evidence) > 0 {
			share *= evidenceBonus
		}
		if share > most {
			cause, most = p, share
		}
	}
	return cause
}

// Offer gives a window to a baseline's sample if it is quiet, and reports
// whether the sample took it.
func Offer(sample *baseline.Sample, w window.Window) bool {
	entity := w.Entity()
	key := xxh3.HashStringSeed(entity.Name, uint64(w.Start))
	if !sample.Wants(key, entity.Family) || !w.Quiet() {
		return false
	}
	sample.Offer(key, entity.Family, w.Features())
	return true
}
