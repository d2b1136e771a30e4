// Package corpus finds the real logs and rules that tests read. They are not
// part of the repository: VALENCE_DATA names their folder.
package corpus

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Path returns the full path of a file or folder in the data folder. Where the
// data is absent it skips the test, or fails it in CI.
func Path(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(root(), filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatalf("test data is missing: %v", err)
		}
		t.Skipf("skipped: set VALENCE_DATA to the folder that holds %s", name)
	}
	return path
}

// Heavy keeps a test over much real data out of the race detector's pass. The
// second pass of `make test` runs it, and finds it by the prefix TestCorpus.
func Heavy(t testing.TB) {
	t.Helper()
	if !strings.HasPrefix(t.Name(), "TestCorpus") {
		t.Fatalf("%s would never run in `make test`: name it TestCorpus...", t.Name())
	}
	if raceDetector {
		t.Skip("runs in the pass without the race detector")
	}
}

// root takes a relative folder from the top of the checkout, since each
// package's tests run in their own folder.
func root() string {
	dir := os.Getenv("VALENCE_DATA")
	if filepath.IsAbs(dir) {
		return dir
	}
	if dir == "" {
		dir = filepath.Join("..", "shared", "data")
	}
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(thisFile), "..", "..", dir)
}
