package decode

import (
	"bytes"
	"io"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const chunkBytes = 256 << 10

var buffers = sync.Pool{New: func() any { return new([chunkBytes]byte) }}

func newBuffer(size int) []byte {
	if size > chunkBytes {
		return make([]byte, 0, size)
	}
	return buffers.Get().(*[chunkBytes]byte)[:0]
}

func recycle(buffer []byte) {
	if cap(buffer) == chunkBytes {
		buffers.Put((*[chunkBytes]byte)(buffer[:chunkBytes]))
	}
}

// An input is a window on a file's content, with UTF-16 turned into UTF-8.
type input struct {
	data   []byte // read and not yet taken
	offset int64  // of data, in the file's own encoding
	err    error  // why there is no more than data: io.EOF or a fault
	source io.Reader
	wide   *wideText // nil unless the file is UTF-16
}

// newInput reads from source, which stands at offset in a file that starts with head.
func newInput(source io.Reader, head []byte, offset int64) *input {
	in := &input{source: source, offset: offset}
	if order, ok := byteOrders[string(head[:min(2, len(head))])]; ok {
		utf16 := unicode.UTF16(order, unicode.IgnoreBOM)
		in.wide = &wideText{decoder: utf16.NewDecoder()}
		in.source = utf16.NewDecoder().Reader(io.TeeReader(source, &in.wide.raw))
	}
	return in
}

// asUTF8 reads a source that starts with head, where offsets do not matter.
func asUTF8(source io.Reader, head []byte) io.Reader {
	if order, ok := byteOrders[string(head)]; ok {
		return unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(source)
	}
	return source
}

var byteOrders = map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian}

// fill reads until the window holds size bytes or the source has no more.
func (in *input) fill(size int) {
	if in.err == nil && cap(in.data) < size {
		larger := append(newBuffer(size), in.data...)
		recycle(in.data)
		in.data = larger
	}
	for in.err == nil && len(in.data) < size {
		var n int
		n, in.err = in.source.Read(in.data[len(in.data):size])
		in.data = in.data[:len(in.data)+n]
	}
}

// take removes the first n bytes. They are the caller's, to recycle.
func (in *input) take(n int) []byte {
	taken, rest := in.data[:n], in.data[n:]
	in.data = nil
	if len(rest) > 0 {
		in.data = append(newBuffer(len(rest)), rest...)
	}
	if in.wide != nil {
		n = in.wide.sourceBytes(n, in.err != nil)
	}
	in.offset += int64(n)
	return taken
}

// wideText finds how much of a UTF-16 file some text came from, by decoding it again.
type wideText struct {
	decoder *encoding.Decoder
	raw     bytes.Buffer // read, and not yet accounted for
	owed    int          // bytes of a character that the last cut went through
}

func (w *wideText) sourceBytes(textBytes int, atEnd bool) int {
	textBytes += w.owed
	scratch := newBuffer(textBytes)
	defer recycle(scratch)
	// The only error is that the scratch space is full, which is the aim.
	made, used, _ := w.decoder.Transform(scratch[:textBytes], w.raw.Bytes(), atEnd)
	w.owed = textBytes - made
	w.raw.Next(used)
	return used
}
