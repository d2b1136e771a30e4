package peers

import (
	"cmp"
	_ "embed" // for the program's source
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed Experiments.java
var experiments []byte

// RunWEKA runs Experiments.java on a sample, and decodes what it prints.
func RunWEKA[Output any](sample string) (output Output, err error) {
	dir, err := os.MkdirTemp("", "valence-weka")
	if err != nil {
		return output, err
	}
	defer os.RemoveAll(dir)
	source := filepath.Join(dir, "Experiments.java")
	if err := os.WriteFile(source, experiments, 0o600); err != nil {
		return output, err
	}
	jar := cmp.Or(os.Getenv("WEKA_JAR"), "/usr/share/java/weka.jar")
	command := exec.Command("java", "-XX:+UseSerialGC", "-cp", jar, source, sample)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return output, fmt.Errorf("WEKA: %w\nhint: install a JDK and Debian's weka, or set WEKA_JAR to version 3.6", err)
	}
	err = json.Unmarshal(printed, &output)
	return output, err
}
