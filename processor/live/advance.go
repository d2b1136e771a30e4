package live

import (
	"slices"
	"time"

	"github.com/valence-siem/valence/processor/evidence"
)

const (
	// quietAfter is how long an entity is silent before its last windows are scored as they stand.
	quietAfter = time.Minute
	// forgetAfter is how long it is silent before its episodes are closed for good.
	forgetAfter = 24 * time.Hour
)

// advance scores the windows that have ended and seals what can no longer
// change.
func (r *Runner) advance(touched []*track, round *round, now time.Time) {
	r.learner.observe(touched, min(round.horizon, evidence.At(now)))
	if !r.learner.catchUp(r, round.backlog) {
		return
	}
	for _, t := range touched {
		ended := min(t.clock(), round.horizon) - t.Shape.Length
		r.score(t, ended+1)
		r.seal(t, ended-r.learner.lateness-t.Delay)
	}
}

func (r *Runner) score(t *track, before evidence.Millis) {
	scored := t.Scored
	if t.Score(before, r.learner.baselineFor, r.Engine.Site) {
		r.tracks.stale[t] = struct{}{}
	}
	if t.Scored != scored {
		r.tracks.unsaved[t] = struct{}{}
	}
}

func (r *Runner) seal(t *track, before evidence.Millis) {
	done := t.Panes[:t.Panes.From(before)]
	if len(done) == 0 {
		return
	}
	r.offer(t, before)
	for _, p := range done {
		t.paneChanged(p.Start)
	}
	if t.closed = append(t.closed, t.Seal(before)...); len(t.closed) > 0 {
		r.tracks.stale[t] = struct{}{}
	}
	t.forgetSealedFirings()
	r.tracks.unsaved[t] = struct{}{}
}

func (r *Runner) offer(t *track, before evidence.Millis) {
	if before > t.Offered {
		r.learner.offer(t.Unalarming(t.Offered, before))
		t.Offered, r.tracks.unsaved[t] = before, struct{}{}
	}
}

// closeIdle scores the last windows of quiet entities, and closes those that
// have long been silent or that memory has no room for.
func (r *Runner) closeIdle(round *round, now time.Time) {
	if r.learner.fitting != nil {
		return
	}
	all, bytes := r.tracks.all(), 0
	slices.SortFunc(all, func(a, b *track) int { return b.heardAt.Compare(a.heardAt) })
	for _, t := range all {
		bytes += t.bytes()
		switch silence := now.Sub(t.heardAt); {
		case bytes > r.PaneBudgetBytes:
			r.reporter.evicted++
			r.finish(t)
		case round.backlog:
		case silence >= forgetAfter:
			r.finish(t)
		case silence >= quietAfter:
			r.score(t, evidence.End)
		}
	}
}

func (r *Runner) finish(t *track) {
	r.score(t, evidence.End)
	r.seal(t, evidence.End)
	r.tracks.remove(t)
}

func (t *track) bytes() int {
	const trackBytes = 1024
	total := trackBytes + t.Traffic.Bytes()
	for _, p := range t.Panes {
		total += p.Bytes()
	}
	for _, episode := range t.Folder.Open() {
		total += episode.Evidence.Bytes()
	}
	return total
}
