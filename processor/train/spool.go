package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// WithFiles calls use with paths that can be read more than once: standard input
// and pipes are copied into a private folder, which lasts until use returns.
func WithFiles(ctx context.Context, paths []string, stdin io.Reader, use func(paths []string) error) (err error) {
	if !slices.ContainsFunc(paths, isStream) {
		return use(paths)
	}
	dir, err := os.MkdirTemp("", "valence-")
	if err != nil {
		return fmt.Errorf("keeping a copy of the piped input: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	files := slices.Clone(paths)
	for i, path := range paths {
		if !isStream(path) {
			continue
		}
		files[i] = filepath.Join(dir, fmt.Sprintf("piped-input-%d", i+1))
		if err := spool(ctx, path, stdin, files[i]); err != nil {
			return fmt.Errorf("keeping a copy of %s: %w", path, err)
		}
	}
	return use(files)
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}

// spool waits apart from the copy, since a read of a pipe cannot be interrupted.
func spool(ctx context.Context, path string, stdin io.Reader, to string) (err error) {
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	done := make(chan error, 1)
	go func() { done <- copyStream(file, path, stdin) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func copyStream(to io.Writer, path string, stream io.Reader) error {
	if path != "-" {
		pipe, err := os.Open(path)
		if err != nil {
			return err
		}
		defer pipe.Close()
		stream = pipe
	}
	_, err := io.Copy(to, stream)
	return err
}
