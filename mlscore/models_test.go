package mlscore

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/valence-siem/valence/mlscore/modelfile"
)

func TestLoadReadsWhatSaveWroteAndRefusesDamage(t *testing.T) {
	dir := t.TempDir()
	m, err := Embedded()
	if err != nil {
		t.Fatal(err)
	}
	if err := Save(dir, *m); err != nil {
		t.Fatal(err)
	}
	if loaded, err := Load(dir); err != nil || loaded.Technique == nil || loaded.Baseline != nil {
		t.Fatalf("Load = %+v, %v", loaded, err)
	}
	path := filepath.Join(dir, techniqueFile)
	if _, err := Load(path); err == nil || !strings.HasSuffix(err.Error(), "such as "+dir) {
		t.Errorf("a file for the folder gave %v", err)
	}
	if err := os.Truncate(path, 1000); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir); !errors.Is(err, modelfile.ErrDamaged) || !strings.Contains(err.Error(), path) {
		t.Errorf("a cut file gave %v", err)
	}
}

func TestLoadRefusesAFolderWithNoModel(t *testing.T) {
	for _, dir := range []string{t.TempDir(), filepath.Join(t.TempDir(), "typo")} {
		if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), "found none of") {
			t.Errorf("%s: got %v", dir, err)
		}
	}
}
