// Package pipeline joins the stages: decoded events are labelled and counted
// into panes, and panes become ranked alerts. Engine.Scan does so for finished
// logs; package live drives the same stages as logs grow.
package pipeline

import (
	"github.com/valence-siem/valence/mlscore"
	"github.com/valence-siem/valence/mlscore/vft"
	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/window"
	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/load"
	"github.com/valence-siem/valence/rules/match"
)

// Settings say what an Engine is made from.
type Settings struct {
	RulePaths      []string
	NoBuiltinRules bool
	ModelDir       string // empty for the embedded models
	NoModels       bool
	ValuesPath     string // empty for the default values
	Shape          window.Shape
}

// An Engine is the rules, models and values of a run. It is safe for concurrent use.
type Engine struct {
	Rules        *match.Set
	RuleCount    int
	SkippedRules []rules.Problem
	Models       *mlscore.Models // nil when models are off
	Ranker       alert.Ranker
	Shape        window.Shape
}

// NewEngine loads all that the settings name.
func NewEngine(s Settings) (*Engine, error) {
	loaded, err := load.Rules(s.RulePaths, !s.NoBuiltinRules)
	if err != nil {
		return nil, err
	}
	engine := &Engine{RuleCount: len(loaded.Rules), SkippedRules: loaded.Skipped, Shape: s.Shape}
	if engine.Rules, err = match.Compile(loaded.Rules); err != nil {
		return nil, err
	}
	if engine.Ranker.Values, err = vft.Load(s.ValuesPath); err != nil {
		return nil, err
	}
	switch {
	case s.NoModels:
	case s.ModelDir != "":
		engine.Models, err = mlscore.Load(s.ModelDir)
	default:
		engine.Models, err = mlscore.Embedded()
	}
	engine.Ranker.ModelsOn = engine.Models != nil
	return engine, err
}
