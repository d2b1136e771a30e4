package main

import (
	"bytes"
	"strings"
	"testing"
)

func TestExitCodeTellsAWrongCallFromAFailure(t *testing.T) {
	for _, tc := range []struct {
		args, says string
		code       int
	}{
		{"scan --no-builtin-rules -", "Read 0 events", 0},
		{"scan --no-builtin-rules absent.json", "absent.json", exitFailed},
		{"scan --no-builtin-rules --values absent.yml -", "absent.yml", exitFailed},
		{"scan", "name the logs", exitWrongCall},
		{"scna", "Did you mean", exitWrongCall},
		{"scan --format xml -", "table|ndjson|csv", exitWrongCall},
		{"scan --timezone Mars/Olympus -", "unknown time zone", exitWrongCall},
		{"scan --window 90s -", "whole minutes", exitWrongCall},
		{"scan --models m --no-models -", "none of the others", exitWrongCall},
		{"run --follow a.log", "--elastic", exitWrongCall},
		{"run --follow a.log b.log", "quote the pattern", exitWrongCall},
	} {
		var stderr bytes.Buffer
		root := newRootCommand()
		root.SetArgs(strings.Fields(tc.args))
		root.SetIn(strings.NewReader(""))
		root.SetOut(new(bytes.Buffer))
		root.SetErr(&stderr)
		if code := execute(root); code != tc.code || !strings.Contains(stderr.String(), tc.says) {
			t.Errorf("valence %s: exit %d with %q, want %d with %q", tc.args, code, stderr.String(), tc.code, tc.says)
		}
	}
}
