package main

import (
	"testing"

	"github.com/spf13/pflag"

	"github.com/valence-siem/valence/processor/config"
)

func TestEveryFlagOfRunHasAKey(t *testing.T) {
	keys := config.FlagKeys()
	newRunCommand().Flags().VisitAll(func(f *pflag.Flag) {
		if keys[f.Name] == "" && f.Name != "config" && f.Name != "check" {
			t.Errorf("--%s has no key", f.Name)
		}
		delete(keys, f.Name)
	})
	for name, key := range keys {
		t.Errorf("%s names --%s, which run lacks", key, name)
	}
}
