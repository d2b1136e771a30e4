package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// A workload is the paths that rows work with.
type workload struct {
	valence, data, rules, recordings string
}

// prepare unpacks the rules and recordings into the user's cache, once.
func prepare(valence, data string) (*workload, error) {
	archive, recordings := filepath.Join(data, "rules", "sigmahq-rules.tar.xz"), filepath.Join(data, "windows", "recordings")
	rulesDir, err := cached(archive, func(dir string) error {
		command := exec.Command("tar", "-xf", archive, "-C", dir)
		command.Stderr = os.Stderr
		return command.Run()
	})
	if err != nil {
		return nil, err
	}
	recordingsDir, err := cached(filepath.Join(recordings, "index.tsv"), func(dir string) error {
		return eachFile(recordings, ".zst", func(path string) error {
			return decompress(path, filepath.Join(dir, strings.TrimSuffix(filepath.Base(path), ".zst")))
		})
	})
	return &workload{valence, data, filepath.Join(rulesDir, "sigma", "rules", "windows"), recordingsDir}, err
}

// cached returns a folder that fill has completed for this version of the source.
func cached(source string, fill func(dir string) error) (string, error) {
	info, err := os.Stat(source)
	if err != nil {
		return "", fmt.Errorf("%w: set VALENCE_DATA to the folder of real logs and rules", err)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "valence-bench", fmt.Sprintf("%s-%d", info.Name(), info.Size()))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	fmt.Fprintln(os.Stderr, "unpacking into", dir)
	partial := dir + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(partial, 0o755)); err != nil {
		return "", err
	}
	if err := fill(partial); err != nil {
		return "", fmt.Errorf("unpacking into %s: %w", partial, err)
	}
	return dir, os.Rename(partial, dir)
}

func decompress(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	stream, err := zstd.NewReader(in)
	if err != nil {
		return err
	}
	defer stream.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = stream.WriteTo(out)
	return errors.Join(err, out.Close())
}

func eachFile(dir, extension string, visit func(path string) error) error {
	return filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != extension {
			return err
		}
		return visit(path)
	})
}

// eachLine visits every record of the recordings. A line is valid only during the call.
func eachLine(dir string, visit func(line []byte)) error {
	return eachFile(dir, ".jsonl", func(path string) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		lines := bufio.NewScanner(file)
		lines.Buffer(nil, 64<<20)
		for lines.Scan() {
			if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
				visit(line)
			}
		}
		return lines.Err()
	})
}
