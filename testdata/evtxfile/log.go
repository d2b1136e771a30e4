// Package evtxfile writes Windows event logs for tests, after the layout in [MS-EVEN6].
package evtxfile

import (
	"encoding/binary"
	"hash/crc32"
)

// The layout of a file.
const (
	HeaderBytes = 4096
	ChunkBytes  = 64 << 10
	firstRecord = 512
)

var le = binary.LittleEndian

// A Log grows by a chunk at a time and, like Windows, leaves old bytes in a chunk that it uses again.
type Log struct {
	MaxChunks int  // after which it wraps; zero for never
	InUse     bool // the dirty flag
	Number    uint64

	chunks  [][]byte
	current int
	writer  *writer
	first   uint64 // in the current chunk
}

// Add appends records, and returns where in the file the last one starts.
func (l *Log) Add(records ...Fragment) (offset int) {
	for _, f := range records {
		l.Number++
		if l.writer == nil {
			l.nextChunk()
		}
		start := len(l.writer.data)
		if l.writer.record(l.Number, f); len(l.writer.data) > ChunkBytes {
			l.nextChunk()
			start = firstRecord
			l.writer.record(l.Number, f)
		}
		l.flush(start)
		offset = HeaderBytes + l.current*ChunkBytes + start
	}
	return offset
}

func (l *Log) nextChunk() {
	if l.writer != nil {
		l.current++
	}
	if l.current == l.MaxChunks {
		l.current = 0
	}
	if l.current == len(l.chunks) {
		l.chunks = append(l.chunks, make([]byte, ChunkBytes))
	}
	l.first = l.Number
	l.writer = &writer{data: make([]byte, firstRecord), names: map[string]int{}, templates: map[uint32]int{}}
}

func (l *Log) flush(lastRecord int) {
	data := l.writer.data
	chunk := l.chunks[l.current]
	copy(chunk, data)
	header := []byte("ElfChnk\x00")
	for _, n := range []uint64{l.first, l.Number, l.first, l.Number} {
		header = le.AppendUint64(header, n)
	}
	for _, n := range []uint32{128, uint32(lastRecord), uint32(len(data)), crc32.ChecksumIEEE(data[firstRecord:])} {
		header = le.AppendUint32(header, n)
	}
	copy(chunk, header)
	le.PutUint32(chunk[124:], crc32.Update(crc32.ChecksumIEEE(chunk[:120]), crc32.IEEETable, chunk[128:firstRecord]))
}

// Bytes is the file as it now stands.
func (l *Log) Bytes() []byte {
	file := make([]byte, HeaderBytes, HeaderBytes+len(l.chunks)*ChunkBytes)
	copy(file, "ElfFile\x00")
	le.PutUint64(file[16:], uint64(l.current))
	le.PutUint64(file[24:], l.Number+1)
	copy(file[32:], "\x80\x00\x00\x00\x01\x00\x03\x00\x00\x10")
	le.PutUint16(file[42:], uint16(len(l.chunks)))
	if l.InUse {
		file[120] = 1
	}
	le.PutUint32(file[124:], crc32.ChecksumIEEE(file[:120]))
	for _, chunk := range l.chunks {
		file = append(file, chunk...)
	}
	return file
}
