package sigma_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestTrailingBackslashDoesNotEscapeTheModifiersWildcard(t *testing.T) {
	expect(t, `F|startswith: 'D:\Tools\'`, hits(`D:\Tools\a.exe`), `D:\Tools*`, `D:\Toolset\a.exe`)
	expect(t, `F|contains: '\Tools\'`, hits(`D:\Tools\a.exe`), `D:\Tools*`)
	expect(t, `F|startswith: '?:\Tools\'`, hits(`D:\Tools\a.exe`), `D:\Tools*`)
}

func TestBackslashesAreUnescapedExactlyOnce(t *testing.T) {
	expect(t, `F: '\\\\srv\share'`, hits(`\\srv\share`), `\srv\share`, `\\\\srv\share`)
	expect(t, `F: '\\\srv\\new'`, hits(`\\srv\new`), `\srv\new`, "\\\\srv\new")
}

func TestWildcardsAndTheirEscapes(t *testing.T) {
	expect(t, `F: 'a?c'`, hits("abc", "aéc", "a\nc"), "ac", "abbc")
	expect(t, `F: 'a*c'`, hits("ac", "ab\nbc"), "acb")
	expect(t, `F: 'a\?c'`, hits("a?c"), "abc", `a\bc`)
	expect(t, `F: 'a\*'`, hits("a*"), "ab", `a\b`)
	expect(t, `F: 'a\\*'`, hits(`a\`, `a\bc`), "a*")
	expect(t, `F: 'a\\\*'`, hits(`a\*`), `a\b`)
	expect(t, `F: '[x]\*?\?'`, hits("[x]*a?"), "x*a?", "[x]ba?", "[x]*ab")
	expect(t, `F: "it's*"`, hits("it's here"), "its here")
}

func TestOnlyCasedAndRegexpsRespectCase(t *testing.T) {
	for _, search := range []string{`F|contains: System32`, `F: 'c:*System32'`, `F|re|i: System32`} {
		expect(t, search, hits(`C:\system32`, `C:\SYSTEM32`), `C:\system`)
	}
	for _, search := range []string{`F|contains|cased: System32`, `F|cased: 'C:*System32'`, `F|re: System32`, `F|cased|contains|all: [Sys, tem]`} {
		expect(t, search, hits(`C:\System32`), `C:\system32`)
	}
	expect(t, `F|contains|neq: System32`, hits(`C:\Temp`), `C:\system32`)
}

func TestWindashKeepsWildcardsAndTakesEveryDash(t *testing.T) {
	for _, dash := range []string{"-", "/", "–", "—", "―"} {
		expect(t, `F|windash: 'tool*-x'`, hits("tool.exe "+dash+"x"), "tool.exe +x", "tool.exe .x", "tool "+dash+"xy")
		expect(t, `F|contains|windash: ' /a -b'`, hits("x "+dash+"a /b", "x -a "+dash+"b y"), "x "+dash+"a 0b")
		expect(t, `F|windash|contains|all: [' -a', ' -b', z]`, hits("z "+dash+"b /a"), "z "+dash+"b", dash+"b /a")
	}
	expect(t, `F: 'tool -x'`, hits("tool -x"), "tool /x")
}

func TestScalarsKeepTheirWrittenText(t *testing.T) {
	for written, other := range map[string]string{
		"0x1010": "4112", "010": "8", "1e3": "1000", "yes": "true", "1.10": "1.1", "1_000": "1000", "0o7": "7",
		"+1": "1", ".inf": "Inf", "2024-01-02": "2024-01-02T00:00:00Z", "12:30": "750", "18446744073709551616": "0",
	} {
		expect(t, "F: "+written, hits(written), other)
	}
	expect(t, "F: !!str null", hits("null"), "")
	expect(t, "F: True", hits("true"), "false")
}

// FuzzValue holds the translation of a value to a regular expression made directly from it.
func FuzzValue(f *testing.F) {
	f.Add(`a\\*b?\*`, `A\xxbc*`, uint8(0))
	f.Add(`[it's]\`, `x[it's]\y`, uint8(1))
	f.Add(`*-x?/`, `a—xy-`, uint8(6))
	token := regexp.MustCompile(`\\[\\*?]|.`)
	printable := regexp.MustCompile(`^[ -~–—―é]*$`)
	f.Fuzz(func(t *testing.T, value, text string, choice uint8) {
		if !printable.MatchString(value) || !utf8.ValidString(text) || len(value) > 60 {
			t.Skip()
		}
		windash := choice&4 != 0
		source := token.ReplaceAllStringFunc(value, func(s string) string {
			switch {
			case s == "*":
				return ".*"
			case s == "?":
				return "."
			case windash && strings.ContainsAny(s, "-/–—―"):
				return "[-/–—―]"
			case len(s) == 2 && s[0] == '\\':
				return s
			}
			return regexp.QuoteMeta(s)
		})
		key := "F" + []string{"", "|contains", "|startswith", "|endswith"}[choice%4]
		source = []string{"^" + source + "$", source, "^" + source, source + "$"}[choice%4]
		if windash {
			key += "|windash"
		}
		search := key + ": '" + strings.ReplaceAll(value, "'", "''") + "'"
		expectEvent(t, search, fields{"F": text}, regexp.MustCompile("(?is)"+source).MatchString(text))
	})
}
