package ecs

import (
	"unicode"
	"unicode/utf8"
)

// appendString appends s as a JSON string. Beyond what JSON requires, it
// escapes each character that a terminal would act on, and replaces bytes that
// are not UTF-8.
func appendString(dst []byte, s string) []byte {
	dst = append(dst, '"')
	written := 0
	for i := 0; i < len(s); {
		if c := s[i]; c-' ' < 0x7f-' ' && c != '"' && c != '\\' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		dst = append(dst, s[written:i]...)
		if short := shortEscape(r); short != 0 {
			dst = append(dst, '\\', short)
		} else {
			dst = appendInert(dst, r)
		}
		i += size
		written = i
	}
	return append(append(dst, s[written:]...), '"')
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

func shortEscape(r rune) byte {
	switch r {
	case '"', '\\':
		return byte(r)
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
