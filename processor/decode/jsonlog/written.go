package jsonlog

import (
	"encoding/binary"
	"unsafe"
)

// Written implements mappings.Quoter.
func (r *record) Written() (string, bool) {
	return r.written, r.written != "" && !mayEscapeLetters(r.written)
}

// Quotes implements mappings.Quoter. Lists and objects are written out anew, so they are left out.
func (r *record) Quotes(ref int) bool {
	return ref >= 0 && r.members[ref].value.GetObject() == nil && r.members[ref].value.GetArray() == nil
}

// mayEscapeLetters looks for \u0 and \u2, which start the escapes of ASCII and of
// what folds to it. One after a second backslash counts, since JSON may hold JSON.
func mayEscapeLetters(text string) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	b := unsafe.Slice(unsafe.StringData(text), len(text))
	for ; len(b) >= 17; b = b[16:] {
		// A byte of these is zero where \u starts.
		x := (binary.LittleEndian.Uint64(b) ^ '\\'*ones) | (binary.LittleEndian.Uint64(b[1:]) ^ 'u'*ones)
		y := (binary.LittleEndian.Uint64(b[8:]) ^ '\\'*ones) | (binary.LittleEndian.Uint64(b[9:]) ^ 'u'*ones)
		if ((x-ones)&^x|(y-ones)&^y)&highs != 0 && hasLetterEscape(b[:min(18, len(b))]) {
			return true
		}
	}
	return hasLetterEscape(b)
}

func hasLetterEscape(b []byte) bool {
	for ; len(b) >= 3; b = b[1:] {
		if b[0] == '\\' && b[1] == 'u' && (b[2] == '0' || b[2] == '2') {
			return true
		}
	}
	return false
}
