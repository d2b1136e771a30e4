package modelfile

import (
	"bytes"
	"crypto/sha256"
	"fmt"
)

// Describe names a model file by its kind, its format's version and a digest of its content.
func Describe(file []byte) string {
	line, _, _ := bytes.Cut(file, []byte("\n"))
	words := bytes.Fields(line)
	if len(words) != 3 {
		return ErrNotModel.Error()
	}
	sum := sha256.Sum256(file)
	return fmt.Sprintf("%s model, format %s, sha256 %x", words[1], words[2], sum[:6])
}
