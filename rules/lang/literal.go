package lang

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// Quote writes text as a literal of the language.
func Quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// A maskedSource is a condition with every text literal emptied. In expr a
// backslash starts an escape, which would make each Windows path a trap, so its
// parser never sees the literals.
type maskedSource struct {
	original string
	masked   string
	literals []literal
}

type literal struct {
	maskedAt   int // in characters, as expr counts
	start, end int // bytes of the original, with the quotes
	value      string
}

const emptied = `""`

func mask(source string) (*maskedSource, *Error) {
	m := &maskedSource{original: source}
	var masked strings.Builder
	copied, characters := 0, 0
	for at := 0; at < len(source); {
		switch source[at] {
		case '/':
			at += commentLength(source[at:])
		case '\'', '"', '`':
			value, length := readLiteral(source[at:])
			if length == 0 {
				return nil, errorAt(source, at, "this text has no closing quote",
					"a quote inside text is doubled, as in 'it''s'; a backslash is an ordinary character")
			}
			masked.WriteString(source[copied:at])
			masked.WriteString(emptied)
			characters += utf8.RuneCountInString(source[copied:at])
			m.literals = append(m.literals, literal{characters, at, at + length, value})
			characters += len(emptied)
			at += length
			copied = at
		default:
			at++
		}
	}
	masked.WriteString(source[copied:])
	m.masked = masked.String()
	return m, nil
}

// commentLength measures the comment that starts at a slash; a lone slash gives 1.
func commentLength(s string) int {
	var closer string
	switch {
	case strings.HasPrefix(s, "//"):
		closer = "\n"
	case strings.HasPrefix(s, "/*"):
		closer = "*/"
	default:
		return 1
	}
	_, rest, _ := strings.Cut(s[2:], closer)
	return len(s) - len(rest)
}

// readLiteral reads the quoted text at the start of s. The length is 0 if it never closes.
func readLiteral(s string) (value string, length int) {
	quote := s[:1]
	for end := 1; ; end++ {
		next := strings.Index(s[end:], quote)
		if next < 0 {
			return "", 0
		}
		end += next + 1
		if !strings.HasPrefix(s[end:], quote) {
			return strings.ReplaceAll(s[1:end-1], quote+quote, quote), end
		}
	}
}

// literalUpTo finds the last literal that starts at or before a masked position.
func (m *maskedSource) literalUpTo(maskedAt int) (literal, bool) {
	i := sort.Search(len(m.literals), func(i int) bool { return m.literals[i].maskedAt > maskedAt })
	if i == 0 {
		return literal{}, false
	}
	return m.literals[i-1], true
}

// offset turns a position in the masked source into a byte of the original.
func (m *maskedSource) offset(maskedAt int) int {
	offset := 0
	if l, ok := m.literalUpTo(maskedAt); ok {
		if maskedAt < l.maskedAt+len(emptied) {
			return l.start
		}
		offset, maskedAt = l.end, maskedAt-l.maskedAt-len(emptied)
	}
	for range maskedAt {
		_, size := utf8.DecodeRuneInString(m.original[offset:])
		offset += size
	}
	return offset
}
