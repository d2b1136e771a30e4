package lang_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/valence-siem/valence/rules/lang"
)

func TestFoldAgreesWithEqualFold(t *testing.T) {
	for r := range rune(0x20000) {
		folded := lang.Fold(string(r))
		if !strings.EqualFold(folded, string(r)) || lang.Fold(string(unicode.SimpleFold(r))) != folded {
			t.Fatalf("%U folds to %q", r, folded)
		}
	}
}

func TestIsASCIISeesEveryPosition(t *testing.T) {
	plain := strings.Repeat("a", 77)
	for i := range len(plain) {
		if !lang.IsASCII(plain[:i]) || lang.IsASCII(plain[:i]+"\x80"+plain[i+1:]) || lang.IsASCII(plain[:i]+"\x80") {
			t.Errorf("wrong at byte %d", i)
		}
	}
}
