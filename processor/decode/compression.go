package decode

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/therootcompany/xz"
)

// maxHistoryBytes bounds what a decompressor keeps of its own output.
const maxHistoryBytes = 128 << 20

// Decompressors are costly to set up, and a folder may hold thousands of small files.
var (
	gzipReaders = sync.Pool{New: func() any { return new(gzip.Reader) }}
	zstdReaders sync.Pool
)

// Compressed reports whether a file that starts with these four or more bytes
// is gzip, zstd, xz or bzip2. Such a file is read with NewReader or ResumeStream, not Follow.
func Compressed(head []byte) bool { return isGzip(head) || isZstd(head) || isXz(head) || isBzip2(head) }

func isXz(head []byte) bool { return bytes.HasPrefix(head, []byte("\xfd7zX")) }

func isBzip2(head []byte) bool { return len(head) >= 4 && string(head[:3]) == "BZh" && head[3]-'1' < 9 }

// HeadBytes is how much of a file's start IsTar needs.
const HeadBytes = tarMagicOffset + len("ustar\x0000")

const tarMagicOffset = 257

// IsTar reports whether a file that starts with head is a POSIX or GNU tar archive.
func IsTar(head []byte) bool {
	magic := string(head[min(len(head), tarMagicOffset):min(len(head), HeadBytes)])
	return magic == "ustar\x0000" || magic == "ustar  \x00"
}

func isGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b\x08")) }

func isZstd(head []byte) bool {
	skippableFrame := len(head) >= 4 && head[0]&0xf0 == 0x50 && string(head[1:4]) == "\x2a\x4d\x18"
	return skippableFrame || bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd"))
}

// Decompress gives a stream's content, and a function to call after the last read.
func Decompress(r io.Reader) (content io.Reader, release func(), err error) {
	buffered := bufio.NewReader(r) // which is r, if that is buffered already
	head, err := buffered.Peek(4)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, nil, err
	case isGzip(head):
		z := gzipReaders.Get().(*gzip.Reader)
		return z, func() { gzipReaders.Put(z) }, z.Reset(buffered)
	case isZstd(head):
		return openZstd(buffered)
	case isXz(head):
		z, err := xz.NewReader(buffered, maxHistoryBytes)
		return z, func() {}, err
	case isBzip2(head):
		return bzip2.NewReader(buffered), func() {}, nil
	}
	return buffered, func() {}, nil
}

func openZstd(r io.Reader) (content io.Reader, release func(), err error) {
	z, ok := zstdReaders.Get().(*zstd.Decoder)
	if !ok {
		// In its low-memory mode the library moves the whole window after every megabyte.
		z, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false),
			zstd.WithDecoderMaxWindow(maxHistoryBytes))
		if err != nil {
			return nil, nil, err
		}
	}
	return z, func() { zstdReaders.Put(z) }, z.Reset(r)
}

// ExplainRead puts a decompressor's error in the user's terms.
func ExplainRead(err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the compressed data is cut short: %w", err)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the zstd window is over %d MiB; pipe the file through `zstd -dc --long=31`: %w", maxHistoryBytes>>20, err)
	case errors.Is(err, xz.ErrMemlimit):
		return fmt.Errorf("the xz dictionary is over %d MiB; pipe the file through `xz -dc`: %w", maxHistoryBytes>>20, err)
	}
	return err
}
