package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
)

// rulesCommand measures `valence rules check` or `test` of SigmaHQ's rules with
// the built-in pack. It counts each rule as an event.
func rulesCommand(name string) func(*workload) (measurement, error) {
	return func(w *workload) (measurement, error) {
		listing, err := exec.Command(w.valence, "rules", "list", "--format", "ndjson", "--builtin-rules", w.rules).Output()
		if err != nil {
			return measurement{}, err
		}
		return measureValence(w, bytes.Count(listing, []byte("\n")), "rules", name, "--format", "ndjson", "--builtin-rules", w.rules)
	}
}

// rulesDiff measures the comparison of SigmaHQ's process rules with all its Windows rules.
func rulesDiff(w *workload) (measurement, error) {
	events := 0
	if err := eachLine(w.recordings, func([]byte) { events++ }); err != nil {
		return measurement{}, err
	}
	return measureValence(w, events, "rules", "diff", filepath.Join(w.rules, "process_creation"), w.rules, w.recordings)
}
