package ecs

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// appendString appends s as a JSON string. Beyond what JSON requires, it
// escapes each character that a terminal would act on, and replaces bytes that
// are not UTF-8.
func appendString(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for {
		plain := plainPrefix(s)
		if dst = append(dst, s[:plain]...); plain == len(s) {
			return append(dst, '"')
		}
		if short := shortEscape(s[plain]); short != 0 {
			dst, s = append(dst, '\\', short), s[plain+1:]
			continue
		}
		r, size := utf8.DecodeRuneInString(s[plain:])
		dst, s = appendInert(dst, r), s[plain+size:]
	}
}

// plainPrefix is the length of the printable ASCII, without quote or backslash, that starts s.
func plainPrefix(s string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(s); i += 8 {
		// Each term sets the high bit of the first byte of its kind, and of none before it.
		word := binary.LittleEndian.Uint64([]byte(s[i : i+8]))
		if odd := (word | (word + ones) | (word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)) & highs; odd != 0 {
			return i + bits.TrailingZeros64(odd)/8
		}
	}
	for i < len(s) && s[i]-' ' < 0x7f-' ' && s[i] != '"' && s[i] != '\\' {
		i++
	}
	return i
}

// appendOneLine copies valid JSON with the same care. In valid JSON, bytes below
// a space stand only between tokens, and bytes above ASCII only inside strings.
func appendOneLine(dst, valid []byte) []byte {
	for _, r := range string(valid) {
		switch {
		case r >= 0x7f:
			dst = appendInert(dst, r)
		case r >= ' ':
			dst = append(dst, byte(r))
		}
	}
	return dst
}

func shortEscape(c byte) byte {
	switch c {
	case '"', '\\':
		return c
	case '\n':
		return 'n'
	case '\r':
		return 'r'
	case '\t':
		return 't'
	}
	return 0
}

func appendInert(dst []byte, r rune) []byte {
	if !unicode.IsControl(r) && !unicode.Is(unicode.Bidi_Control, r) && r != '\u2028' && r != '\u2029' {
		return utf8.AppendRune(dst, r)
	}
	const hex = "0123456789abcdef"
	return append(dst, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
