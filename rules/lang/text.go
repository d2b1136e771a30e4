package lang

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/segmentio/asm/ascii"

	"github.com/valence-siem/valence/mappings"
)

// Fold returns the form in which texts that differ only in case are equal, by
// Unicode's simple folding. ASCII becomes lower case, and an invalid byte U+FFFD.
func Fold(text string) string {
	if IsASCII(text) {
		return strings.ToLower(text)
	}
	return string(AppendFold(nil, text))
}

// AppendFold appends Fold(text) to dst.
func AppendFold(dst []byte, text string) []byte {
	for _, r := range text {
		if r < utf8.RuneSelf {
			dst = append(dst, mappings.LowerASCII(byte(r)))
		} else {
			dst = utf8.AppendRune(dst, foldRune(r))
		}
	}
	return dst
}

func foldRune(r rune) rune {
	least := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		least = min(least, other)
	}
	if least < utf8.RuneSelf {
		return rune(mappings.LowerASCII(byte(least)))
	}
	return least
}

// IsASCII reports whether Fold would only lower the letters A to Z.
func IsASCII(text string) bool { return ascii.ValidString(text) }

// entropy is Shannon's, in bits per character.
func entropy(text string) float64 {
	var ascii [utf8.RuneSelf]int
	others := map[rune]int{}
	total := 0.0
	for _, r := range text {
		if r < utf8.RuneSelf {
			ascii[r]++
		} else {
			others[r]++
		}
		total++
	}
	counts := ascii[:]
	if len(others) > 0 {
		// Sorted, since the order of a sum changes its last digit.
		counts = append(slices.Sorted(maps.Values(others)), counts...)
	}
	bits := 0.0
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / total
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
