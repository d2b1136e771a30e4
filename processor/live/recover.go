package live

import "context"

// recover puts right what a kill left in the sink, once all has been read again:
// it writes every open alert that has not been since, and deletes the orphans.
func (r *Runner) recover(ctx context.Context, round *round) error {
	if r.recovered || round.backlog || len(r.tracks.queue) > 0 || !r.intake.sources.settled() {
		return nil
	}
	r.recovered = true
	for _, t := range r.tracks.byID {
		if len(t.Published) > 0 {
			r.tracks.stale[t] = struct{}{}
		}
	}
	if err := r.publisher.publish(ctx, r.tracks.takeStale()); err != nil {
		return err
	}
	r.publisher.dropOrphans()
	return nil
}
