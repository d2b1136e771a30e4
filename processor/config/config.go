// Package config is the settings of a live run, as a YAML file and as flags give
// them. The yaml and doc tags also make the file's JSON Schema.
package config

import (
	"time"

	"github.com/valence-siem/valence/processor/live"
	"github.com/valence-siem/valence/processor/window"
)

// A Config is all that a run can be told, secrets aside.
type Config struct {
	Inputs  Inputs  `yaml:"inputs" doc:"Where events come from; at least one"`
	Outputs Outputs `yaml:"outputs" doc:"Where documents go; at least one"`
	State   Path    `yaml:"state" doc:"The folder for progress and open alerts"`

	Rules          []Path        `yaml:"rules" doc:"Expression or Sigma rules, added to the built-in pack"`
	NoBuiltinRules bool          `yaml:"no_builtin_rules" doc:"Leave out the built-in pack"`
	Models         Path          `yaml:"models" doc:"A folder of models, in place of the embedded ones"`
	NoModels       bool          `yaml:"no_models" doc:"Use rules alone"`
	Values         Path          `yaml:"values" doc:"A file of weights to rank by"`
	Window         time.Duration `yaml:"window" doc:"The length of a window"`
	WindowStep     time.Duration `yaml:"window_step" doc:"How often a window starts"`
	Lateness       time.Duration `yaml:"lateness" doc:"How far behind its host's other events one may arrive and still join their alert"`
}

// A Path in a file is relative to that file's folder.
type Path string

// Default returns the settings that hold where none is given.
func Default() Config {
	return Config{Window: window.DefaultLength, WindowStep: window.DefaultStep, Lateness: live.DefaultLateness}
}
