// Package live is the sidecar: it feeds growing logs through the pipeline, and
// keeps a sink's matches and alerts current. Progress is saved only after the
// sink has all that came before it, so Run can be killed at any moment.
package live

import (
	"cmp"
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/pipeline"
	"github.com/valence-siem/valence/processor/sink"
	"github.com/valence-siem/valence/processor/state"
)

// DefaultLateness is how far behind its entity's other events one may arrive.
const DefaultLateness = 30 * time.Minute

const (
	checkpointEvery = 5 * time.Second
	// stopGrace is how long a write may go on once Run is told to stop.
	stopGrace = 3 * time.Second
)

// Options configure a run.
type Options struct {
	Engine   *pipeline.Engine
	Inputs   []Input
	Sink     sink.Sink
	State    *state.Store
	Lateness time.Duration
	Log      *zap.Logger
	// PaneBudgetBytes is the memory past which idle entities are closed early. Zero means 384 MiB.
	PaneBudgetBytes int
	// GroupBudgetBytes is the memory past which correlations forget groups. Zero means 256 MiB.
	GroupBudgetBytes int
	Now              func() time.Time // nil means the wall clock
}

// A Runner is a live run.
type Runner struct {
	Options
	intake    *intake
	tracks    *tracks
	groups    *groups
	reloader  reloader
	learner   *learner
	publisher *publisher
	reporter  reporter
	savedAt   time.Time
	progress  map[string][]byte // as restored, by input
}

// Open resumes from the saved state.
func Open(o Options) (*Runner, error) {
	const defaultPaneBudget, defaultGroupBudget = 384 << 20, 256 << 20
	o.GroupBudgetBytes = cmp.Or(o.GroupBudgetBytes, defaultGroupBudget)
	o.PaneBudgetBytes = cmp.Or(o.PaneBudgetBytes, defaultPaneBudget)
	if o.Now == nil {
		o.Now = time.Now
	}
	lateness := evidence.Millis(o.Lateness.Milliseconds())
	r := &Runner{
		Options:   o,
		tracks:    newTracks(o.Engine.Shape),
		groups:    newGroups(o.Engine.Rules, o.Now()),
		learner:   newLearner(o.Engine, lateness),
		publisher: newPublisher(o),
		reporter:  reporter{log: o.Log},
		savedAt:   o.Now(),
		progress:  map[string][]byte{},
	}
	if err := r.restore(); err != nil {
		return nil, err
	}
	opened, err := openSources(o.Inputs, r.progress, time.Time{}, o.Now())
	if err != nil {
		return nil, err
	}
	r.intake = newIntake(opened, o.Engine, o.Log)
	r.reloader = newReloader(o.Engine)
	return r, nil
}

// Run works until ctx ends, and then saves its progress.
func (r *Runner) Run(ctx context.Context) error {
	r.Log.Info("following", zap.Int("rules", r.Engine.RuleCount), zap.Bool("models", r.Engine.Models != nil))
	defer r.reporter.closing()
	writing, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })()
	for ctx.Err() == nil {
		more, err := r.Step(writing)
		if err != nil && writing.Err() != nil {
			r.Log.Warn("stopped with documents unsent; the next start sends them")
			return nil
		}
		if err != nil {
			return err
		}
		if !more {
			if err := r.intake.sources.wait(ctx); err != nil {
				return err
			}
		}
	}
	return r.Checkpoint()
}

// Step reads what has arrived and stores what follows from it. It reports
// whether more work is waiting. After an error the Runner must be closed.
func (r *Runner) Step(ctx context.Context) (more bool, err error) {
	r.applyEdits()
	round, err := r.intake.read()
	if err != nil {
		return false, err
	}
	now := r.Now()
	touched := r.tracks.add(round.panes, now, &r.reporter)
	r.correlate(round, now)
	r.reporter.round(round, now)
	if err := r.publisher.addMatches(ctx, round.labelled); err != nil {
		return false, err
	}
	// Rules' alerts go out before any model is fitted or scored.
	if err := r.publisher.publish(ctx, r.tracks.takeStale()); err != nil {
		return false, err
	}
	r.advance(touched, round, now)
	due := now.Sub(r.savedAt) >= checkpointEvery
	if due {
		r.closeIdle(round, now)
	}
	if !round.backlog {
		r.publisher.dropOrphans()
	}
	if err := r.publisher.publish(ctx, r.tracks.takeStale()); err != nil {
		return false, err
	}
	if due {
		err = r.Checkpoint()
	}
	return round.backlog, err
}

// Close releases the followed files.
func (r *Runner) Close() {
	r.reloader.stop()
	r.intake.sources.close()
}
