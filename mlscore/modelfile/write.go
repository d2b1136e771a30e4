package modelfile

import (
	"io/fs"
	"os"
)

// Write replaces the file at a path whole or not at all.
func Write(path string, file []byte, mode fs.FileMode) error {
	draft := path + ".new"
	_ = os.Remove(draft) // one that was left behind would keep its own mode
	if err := os.WriteFile(draft, file, mode); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
