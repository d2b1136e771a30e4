package reload_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/valence-siem/valence/processor/reload"
)

func TestEveryWayOfSavingIsSeenOnce(t *testing.T) {
	dir := t.TempDir()
	named, path := filepath.Join(dir, "named"), filepath.Join(dir, "a.yml")
	write := func(path, text string) error { return os.WriteFile(path, []byte(text), 0o600) }
	synctest.Test(t, func(t *testing.T) {
		loads := 0
		results := reload.Watch(t.Context(), reload.Source[int]{
			Patterns: []string{filepath.Join(dir, "*.yml")}, ReadAt: time.Now(),
			Load: func() (int, []string, error) {
				loads++
				return loads, []string{named}, nil
			},
		})
		for i, save := range []func() error{
			func() error { return write(path, "new") },
			func() error { return write(path, "in place") },
			func() error { return write(named, "a file that the last load named") },
			func() error { return os.Rename(named, path) },
			func() error { return os.Remove(path) },
		} {
			if err := save(); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Second)
			if len(results) != 1 || (<-results).Value != i+1 {
				t.Fatalf("save %d was not loaded once within a second", i)
			}
			if time.Sleep(time.Minute); len(results) != 0 {
				t.Fatalf("save %d was loaded again", i)
			}
		}
	})
}
