package corpus

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// Unpacked returns a folder with the content of a tar archive in the data
// folder. It is cached between runs and shared, so tests must not write to it.
func Unpacked(t testing.TB, name string) string {
	t.Helper()
	dir, err := unpackOnce(Path(t, name))
	if err != nil {
		t.Fatalf("unpacking %s: %v", name, err)
	}
	return dir
}

func unpackOnce(archive string) (string, error) {
	info, err := os.Stat(archive)
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "valence-corpus")
	dir := filepath.Join(cache, fmt.Sprintf("%s-%d", info.Name(), info.Size()))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", err
	}
	partial, err := os.MkdirTemp(cache, "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := unpack(archive, partial); err != nil {
		return "", err
	}
	// The rename fails when another package's tests have finished first.
	renameErr := os.Rename(partial, dir)
	if _, err := os.Stat(dir); err != nil {
		return "", renameErr
	}
	return dir, nil
}

func unpack(archive, dir string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	var stream io.Reader = bufio.NewReader(file)
	switch filepath.Ext(archive) {
	case ".xz":
		stream, err = xz.NewReader(stream)
	case ".zst":
		stream, err = zstd.NewReader(stream, zstd.WithDecoderConcurrency(1))
	}
	if err != nil {
		return err
	}
	for entries := tar.NewReader(stream); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if header.Typeflag == tar.TypeReg && filepath.IsLocal(header.Name) {
			if err := writeFile(filepath.Join(dir, header.Name), entries); err != nil {
				return err
			}
		}
	}
}

func writeFile(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
