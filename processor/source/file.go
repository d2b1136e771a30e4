package source

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/valence-siem/valence/processor/decode"
)

const stdinPath = "-"

// A file is one input and what became of it.
type file struct {
	path     string
	named    bool // by the user, not met in a folder or glob
	content  io.ReadCloser
	reader   *decode.Reader
	bytes    int64
	complete bool
	err      error
}

// next returns nil, and closes the file, when it has no more to give.
func (f *file) next(ctx context.Context, o Options) decode.Chunk {
	if f.reader == nil {
		if f.err != nil || ctx.Err() != nil {
			return nil
		}
		if f.content, f.err = open(ctx, f.path, o.Stdin); f.err != nil {
			return nil
		}
		f.reader = decode.NewReader(f.content, f.path, o.Options)
	}
	chunk, err := f.reader.Next()
	switch {
	case ctx.Err() != nil:
	case err == nil:
		f.bytes = chunk.End().Offset
		return chunk
	case errors.Is(err, io.EOF):
		f.complete = true
	default:
		f.err = err
	}
	f.content.Close()
	f.content, f.reader = nil, nil
	return nil
}

func open(ctx context.Context, path string, stdin io.Reader) (io.ReadCloser, error) {
	if path != stdinPath {
		return os.Open(path)
	}
	if stdin == nil {
		return nil, errors.New("standard input cannot be read here")
	}
	// A read of standard input cannot be interrupted, but a read of this pipe can.
	r, w := io.Pipe()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		_, err := io.Copy(w, stdin)
		w.CloseWithError(err)
	}()
	return r, nil
}
