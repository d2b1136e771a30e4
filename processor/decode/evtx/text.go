package evtx

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

const (
	upperDigits = "0123456789ABCDEF"
	lowerDigits = "0123456789abcdef"
)

// appendUTF16 drops the zeros at the end. Most of a record's time is spent here,
// so runs of ASCII go eight characters at a time.
func appendUTF16(dst, wide []byte) []byte {
	wide = wide[:len(wide)&^1]
	for len(wide) >= 2 && u16(wide[len(wide)-2:]) == 0 {
		wide = wide[:len(wide)-2]
	}
	n := len(dst)
	dst = slices.Grow(dst, len(wide)/2*3)
	dst = dst[:cap(dst)]
	for len(wide) >= 2 {
		for len(wide) >= 16 {
			a, b := u64(wide), u64(wide[8:])
			if (a|b)&0xff80ff80ff80ff80 != 0 {
				break
			}
			binary.LittleEndian.PutUint64(dst[n:], narrow(a)|narrow(b)<<32)
			n, wide = n+8, wide[16:]
		}
		for i := 0; i < 8 && len(wide) >= 2; i++ {
			c := rune(u16(wide))
			if wide = wide[2:]; c < utf8.RuneSelf {
				dst[n] = byte(c)
				n++
				continue
			}
			if utf16.IsSurrogate(c) && len(wide) >= 2 {
				if c = utf16.DecodeRune(c, rune(u16(wide))); c != utf8.RuneError {
					wide = wide[2:]
				}
			}
			n += utf8.EncodeRune(dst[n:], c)
		}
	}
	return dst[:n]
}

// narrow packs four ASCII characters of 16 bits into the low four bytes.
func narrow(four uint64) uint64 {
	four = (four | four>>8) & 0x0000ffff0000ffff
	return (four | four>>16) & 0xffffffff
}

// appendANSI takes the Western code page, since a log does not name its own.
func appendANSI(dst, text []byte) []byte {
	for _, c := range bytes.TrimRight(text, "\x00") {
		if c < utf8.RuneSelf {
			dst = append(dst, c)
		} else {
			dst = utf8.AppendRune(dst, charmap.Windows1252.DecodeByte(c))
		}
	}
	return dst
}

func appendHex(dst, data []byte) []byte {
	for _, b := range data {
		dst = append(dst, upperDigits[b>>4], upperDigits[b&15])
	}
	return dst
}

func appendGUID(dst, guid []byte) []byte {
	text := []byte("{00000000-0000-0000-0000-000000000000}")
	for i, at := range [16]uint8{7, 5, 3, 1, 12, 10, 17, 15, 20, 22, 25, 27, 29, 31, 33, 35} {
		text[at], text[at+1] = lowerDigits[guid[i]>>4], lowerDigits[guid[i]&15]
	}
	return append(dst, text...)
}

// sidBytes is the size that the SID at the start of data claims.
func sidBytes(data []byte) int {
	if len(data) < 2 {
		return 8
	}
	return 8 + 4*int(data[1])
}

func appendSID(dst, sid []byte) []byte {
	dst = strconv.AppendUint(append(dst, "S-"...), uint64(sid[0]), 10)
	dst = strconv.AppendUint(append(dst, '-'), binary.BigEndian.Uint64(sid)&(1<<48-1), 10)
	for at := 8; at < sidBytes(sid); at += 4 {
		dst = strconv.AppendInt(append(dst, '-'), int64(u32(sid[at:])), 10)
	}
	return dst
}

// fileTime reads tenths of a microsecond since 1601.
func fileTime(ticks uint64) time.Time {
	const secondsBefore1970 = 11644473600
	return time.Unix(int64(ticks/1e7)-secondsBefore1970, int64(ticks%1e7)*100).UTC()
}

// systemTime reads year, month, weekday, day, hour, minute, second and millisecond.
func systemTime(b []byte) time.Time {
	return time.Date(u16(b), time.Month(u16(b[2:])), u16(b[6:]), u16(b[8:]), u16(b[10:]), u16(b[12:]), u16(b[14:])*1e6, time.UTC)
}

func appendTime(dst []byte, t time.Time) []byte {
	return t.AppendFormat(dst, "2006-01-02T15:04:05.0000000Z")
}
