package config

import (
	"github.com/valence-siem/valence/processor/follow"
	"github.com/valence-siem/valence/processor/live"
)

// Inputs are the sources of a run.
type Inputs struct {
	Follow []Path `yaml:"follow" doc:"Files, folders or globs to follow"`
}

// Build checks the inputs' settings and secrets. It opens none of them.
func (c *Inputs) Build(env Environment) ([]live.Input, error) {
	var inputs []live.Input
	if len(c.Follow) > 0 {
		inputs = append(inputs, live.Files(texts(c.Follow), follow.Options{Options: env.Decode, Log: env.Log}))
	}
	return inputs, nil
}

func texts(paths []Path) []string {
	var all []string
	for _, path := range paths {
		all = append(all, string(path))
	}
	return all
}
