// Package peers runs the programs that measure scikit-learn, PyTorch, LightGBM and WEKA.
package peers

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed *.py
var scripts embed.FS

// Run gives a script its input as JSON, on one thread, and decodes what it prints.
func Run[Output, Input any](name string, input Input) (output Output, err error) {
	script, err := scripts.ReadFile(name)
	if err != nil {
		return output, err
	}
	content, err := json.Marshal(input)
	if err != nil {
		return output, err
	}
	command := exec.Command(filepath.Join(os.Getenv("VALENCE_TOOLS"), "learn", "bin", "python"), "-c", string(script))
	command.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	command.Stdin, command.Stderr = bytes.NewReader(content), os.Stderr
	printed, err := command.Output()
	if err != nil {
		return output, fmt.Errorf("%s: %w\nhint: `make bench-peers` installs its Python in VALENCE_TOOLS", name, err)
	}
	err = json.Unmarshal(printed, &output)
	return output, err
}
