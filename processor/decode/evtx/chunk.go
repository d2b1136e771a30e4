package evtx

import (
	"bytes"
	"hash/crc32"
)

const (
	fileMagic   = "ElfFile\x00"
	chunkMagic  = "ElfChnk\x00"
	recordMagic = "**\x00\x00"

	fileHeaderBytes   = 4096
	chunkBytes        = 64 << 10
	chunkHeaderBytes  = 512
	recordHeaderBytes = 24 // magic, size, number, time
	recordFooterBytes = 4  // the size again
)

// Offsets in a chunk's header.
const (
	freeSpaceAt      = 48
	chunkFlagsAt     = 120
	headerChecksumAt = 124
	chunkTablesAt    = 128
)

func isFileHeader(data []byte) bool { return bytes.HasPrefix(data, []byte(fileMagic)) }

func isChunk(data []byte) bool { return bytes.HasPrefix(data, []byte(chunkMagic)) }

// soundHeader reports whether a chunk's header can be believed. Windows may leave checksums out.
func soundHeader(chunk []byte) bool {
	if len(chunk) < chunkHeaderBytes || !isChunk(chunk) {
		return false
	}
	free, stored := u32(chunk[freeSpaceAt:]), u32(chunk[headerChecksumAt:])
	sum := crc32.Update(crc32.ChecksumIEEE(chunk[:chunkFlagsAt]), crc32.IEEETable, chunk[chunkTablesAt:chunkHeaderBytes])
	return free >= chunkHeaderBytes && free <= chunkBytes && (stored == 0 || stored == int(sum))
}

// A frame is where a record lies in its chunk. The zero frame stands for a damaged stretch.
type frame struct{ start, end int32 }

func (f frame) damaged() bool { return f.end == 0 }

// number counts the records of one file, and need not be the event's EventRecordID.
func (f frame) number(chunk []byte) uint64 { return u64(chunk[f.start+8:]) }

// frameAt is the zero frame unless a whole record starts there.
func frameAt(chunk []byte, at int) frame {
	if len(chunk)-at < recordHeaderBytes || string(chunk[at:at+4]) != recordMagic {
		return frame{}
	}
	size := u32(chunk[at+4:])
	if size <= recordHeaderBytes+recordFooterBytes || size > len(chunk)-at || u32(chunk[at+size-recordFooterBytes:]) != size {
		return frame{}
	}
	return frame{int32(at), int32(at + size)}
}

// appendFrames finds a chunk's records. Its header says where they end, but
// lags in a log that was not closed, and what lies beyond may instead be left
// from the chunk's last use. There only a rising number marks a live record.
func appendFrames(frames []frame, chunk []byte) []frame {
	sound := soundHeader(chunk)
	used := 0
	if sound {
		used = u32(chunk[freeSpaceAt:])
	} else if blank(chunk) {
		return frames
	}
	var last uint64
	at := chunkHeaderBytes
	for {
		f := frameAt(chunk, at)
		if sound && at >= used && (f.damaged() || at == chunkHeaderBytes || f.number(chunk) != last+1) {
			return frames
		}
		if f.damaged() || !sound && f.number(chunk) <= last {
			f = frameAfter(chunk, at, last)
			if !f.damaged() || sound || last == 0 {
				frames = append(frames, frame{})
			}
			if f.damaged() {
				return frames
			}
		}
		frames = append(frames, f)
		at, last = int(f.end), f.number(chunk)
	}
}

// frameAfter searches for the next record with a higher number.
func frameAfter(chunk []byte, at int, last uint64) frame {
	for at++; at < len(chunk); at++ {
		i := bytes.Index(chunk[at:], []byte(recordMagic))
		if i < 0 {
			break
		}
		at += i
		if f := frameAt(chunk, at); !f.damaged() && f.number(chunk) > last {
			return f
		}
	}
	return frame{}
}

// blank reports whether a chunk is only reserved space.
func blank(chunk []byte) bool { return bytes.Count(chunk, []byte{0}) == len(chunk) }
