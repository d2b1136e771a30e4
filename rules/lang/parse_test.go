package lang_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/valence-siem/valence/rules/lang"
)

func TestErrorsPointAtTheirCause(t *testing.T) {
	for _, tc := range [][2]string{
		{``, "1:1: the condition is empty"},
		{`F == 'a`, "1:6: this text has no closing quote"},
		{"F == 'é\nlong' and\n  lower(F) == 'a'", `3:3: unknown function "lower"`},
		{`F == 'éé' G`, "1:11: unexpected token"},
		{`F == 'a' and`, "unexpected end of the condition"},
		{`F = 'a'`, "1:3: unexpected token"},
		{`F`, "1:1: this is a value where a test is needed"},
		{`F == 'a' or 'b'`, "1:13: this is a value where a test is needed"},
		{`F > '1'`, "1:5: this is text where a number is needed"},
		{`len(F) contains 'a'`, "1:1: this is a number where text is needed"},
		{`F contains ['a', 1]`, "1:18: quoted text is needed here"},
		{`F in 'abc'`, "in needs a list"},
		{`F == ['a']`, "a list cannot stand here"},
		{`F != null`, "1:6: null is not part of the rule language"},
		{`F == True`, "1:6: True is not part of the rule language"},
		{`user.domain == 'a'`, "user.domain is computed only for output"},
		{`F['a'] == 'b'`, "not part of the rule language"},
		{`len(anyField()) > 1`, "anyField() cannot stand here"},
		{`glob(F)`, "wrong number of arguments for glob"},
		{`glob(F, 'a[b')`, "1:9: this glob has a [ that never closes"},
		{`F matches '(?=a)'`, "1:11: bad regular expression"},
		{`cidr(F, '10.0.0/8')`, "is not an address range"},
		{`containsAll(F, [])`, "would match every event"},
		{strings.Repeat("not ", 300) + "true", "nested over 200 deep"},
		{strings.Repeat("(", 20_000), "nesting depth"},
		{strings.Repeat(" ", 5<<20), "over 4 MiB"},
	} {
		if _, err := lang.Parse(tc[0], processCreation); !strings.Contains(fmt.Sprint(err), tc[1]) {
			t.Errorf("%.40q: got %v, want %s", tc[0], err, tc[1])
		}
	}
}

func TestFieldsHaveNativeNames(t *testing.T) {
	got := parse(t, `process.executable == id.orig_h or field('c-uri') == Image`).Fields()
	if want := []string{"Image", "c-uri", "id.orig_h"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongChainIsNotDeep(t *testing.T) {
	if !holds(parse(t, strings.Repeat("F == 'a' or ", 10_000)+"F == 'b'"), "F", "b") {
		t.Error("the last test was lost")
	}
}

// Whatever parses must run, and must imply its guard; any text survives quoting.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`F == 'a''b' // c`, `glob(F, '*[ab]?c')`, `exact(F matches 'a(b|c)+')`, `not -len(F) % 2 ** F in 1..3`} {
		f.Add(seed, "abc")
	}
	f.Fuzz(func(t *testing.T, condition, value string) {
		if utf8.ValidString(value) && !holds(parse(t, "exact(F == "+lang.Quote(value)+")"), "F", value) {
			t.Errorf("%q changed in quoting", value)
		}
		n, err := lang.Parse(condition, processCreation)
		if err != nil {
			if fault, ok := errors.AsType[*lang.Error](err); !ok || fault.Line > 1+strings.Count(condition, "\n") {
				t.Errorf("error %v has no place in the condition", err)
			}
			return
		}
		if holds(n, "F", value) && n.Subject() != nil && !holds(n.Guard(), "F", value) {
			t.Errorf("%q passes the test but not its guard", value)
		}
	})
}
