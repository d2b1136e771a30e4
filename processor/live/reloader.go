package live

import (
	"context"

	"go.uber.org/zap"

	"github.com/valence-siem/valence/mlscore/vft"
	"github.com/valence-siem/valence/processor/pipeline"
	"github.com/valence-siem/valence/processor/reload"
)

// The reloader compiles edited files in the background. Step swaps them in between two rounds.
type reloader struct {
	rules  <-chan reload.Result[*pipeline.Engine]
	values <-chan reload.Result[*vft.Tree]
	stop   context.CancelFunc
}

func newReloader(engine *pipeline.Engine) reloader {
	ctx, stop := context.WithCancel(context.Background())
	r := reloader{stop: stop}
	r.rules = reload.Watch(ctx, reload.Source[*pipeline.Engine]{
		Patterns: engine.Settings.RulePaths, Read: engine.RuleFiles, ReadAt: engine.ReadAt, Load: engine.ReloadRules,
	})
	if path := engine.Settings.ValuesPath; path != "" {
		r.values = reload.Watch(ctx, reload.Source[*vft.Tree]{
			Patterns: []string{path}, ReadAt: engine.ReadAt,
			Load: func() (*vft.Tree, []string, error) {
				tree, err := vft.Load(path)
				return tree, nil, err
			},
		})
	}
	return r
}

func (r *Runner) applyEdits() {
	select {
	case edit := <-r.reloader.rules:
		if edit.Err != nil {
			r.Log.Error("the edited rules have errors, so the old rules stay", zap.Error(edit.Err))
			break
		}
		r.useRules(edit.Value)
	default:
	}
	select {
	case edit := <-r.reloader.values:
		if edit.Err != nil {
			r.Log.Error("the edited values have errors, so the old values stay", zap.Error(edit.Err))
			break
		}
		r.useValues(edit.Value)
	default:
	}
}

func (r *Runner) useRules(engine *pipeline.Engine) {
	r.Engine = engine
	r.intake.use(engine)
	dropped := r.groups.use(engine.Rules)
	r.Log.Info("reloaded the rules", zap.Int("rules", engine.RuleCount), zap.Int("groups_of_changed_correlations", dropped))
	for _, problem := range engine.SkippedRules {
		r.reporter.warn("left out a rule file", zap.Error(problem))
	}
	for _, problem := range engine.Warnings {
		r.reporter.warn("an exception has expired", zap.Error(problem))
	}
}

// useValues ranks the open alerts again.
func (r *Runner) useValues(tree *vft.Tree) {
	r.publisher.ranker.Values = tree
	for _, t := range r.tracks.all() {
		r.tracks.stale[t] = struct{}{}
	}
	r.Log.Info("reloaded the values", zap.Strings("unknown_classes", tree.ForeignClasses()))
}
