package live

import (
	"context"
	"time"

	"github.com/valence-siem/valence/processor/remote"
)

// planRewrites allows for a killed run's last request, which a busy server can
// finish after this run's first, and so leave an older version of an alert.
func (r *Runner) planRewrites() {
	if len(r.publisher.orphans) > 0 || len(r.tracks.byID) > 0 {
		r.rewriteAt = []time.Time{r.Now().Add(checkpointEvery), r.Now().Add(remote.Timeout)}
	}
}

// recover puts right what a kill left in the sink, once all has been read again:
// it writes every open alert that has not been since, and deletes the orphans.
// At each planned time after that, it writes them all once more.
func (r *Runner) recover(ctx context.Context, round *round) error {
	rewrite := r.recovered && len(r.rewriteAt) > 0 && !r.Now().Before(r.rewriteAt[0])
	if r.recovered && !rewrite || round.backlog || len(r.tracks.queue) > 0 || !r.intake.sources.settled() {
		return nil
	}
	r.recovered = true
	if rewrite {
		r.rewriteAt = r.rewriteAt[1:]
	}
	for _, t := range r.tracks.byID {
		for id, held := range t.Published {
			if rewrite {
				held.digest = 0
			}
			t.Published[id], r.tracks.stale[t] = held, struct{}{}
		}
	}
	if err := r.publisher.publish(ctx, r.tracks.takeStale()); err != nil {
		return err
	}
	r.publisher.dropOrphans()
	return nil
}
