package sigma_test

import (
	"strings"
	"testing"
)

func TestNullEmptyAndExistsAreDistinct(t *testing.T) {
	for search, want := range map[string][3]bool{ // absent, empty, the word
		`F: null`:          {true, false, false},
		`F:`:               {true, false, false},
		`F: ''`:            {false, true, false},
		`F: 'null'`:        {false, false, true},
		`F: ['', null]`:    {true, true, false},
		`F: '*'`:           {false, true, true},
		`F|neq: null`:      {false, true, true},
		`F|exists: true`:   {false, true, true},
		`F|exists: false`:  {true, false, false},
		`F|neq: [null, a]`: {false, true, true},
		`F|neq: ['', a]`:   {true, false, true},
	} {
		for i, values := range []fields{{}, {"F": ""}, {"F": "null"}} {
			expectEvent(t, search, values, want[i])
		}
	}
}

func TestCIDRComparesParsedAddresses(t *testing.T) {
	expect(t, `F|cidr: ['10.0.0.0/8', 'fe80::/10', '::1/128']`,
		hits("10.1.2.3", "FE80::1", "fe80:0:0:0:0:0:0:1", "0:0:0:0:0:0:0:1", "::ffff:10.1.2.3", "fe80::1%4"),
		"110.1.2.3", "fec0::1", "::2", "10.", "-")
	expect(t, `F|cidr: 192.0.2.1`, hits("192.0.2.1"), "192.0.2.10")
	expect(t, `F|cidr|all: [10.0.0.0/8, 10.1.0.0/16]`, hits("10.1.0.1"), "10.2.0.1")
}

func TestFieldrefTakesTheOtherFieldAsPlainText(t *testing.T) {
	for _, tc := range []struct{ modifiers, hit, miss string }{
		{"", `A*\`, `ab\`}, {"|contains", `xa*\y`, `xab\y`}, {"|startswith", `a*\y`, `xa*\`},
		{"|endswith", `xa*\`, `a*\y`}, {"|cased", `a*\`, `A*\`}, {"|neq", `ab\`, `A*\`},
	} {
		search := "F|fieldref" + tc.modifiers + ": G"
		expectEvent(t, search, fields{"F": tc.hit, "G": `a*\`}, true)
		expectEvent(t, search, fields{"F": tc.miss, "G": `a*\`}, false)
		for _, partial := range []fields{{"F": ""}, {"G": ""}, {}} {
			expectEvent(t, search, partial, false)
		}
	}
	expectEvent(t, "F|fieldref|gt: G", fields{"F": "10", "G": "9"}, true)
}

func TestNumbersCompareByValue(t *testing.T) {
	expect(t, `F|gt: 9`, hits("10", "0xA"), "9", "many")
	expect(t, `F|gte: 010`, hits("10"), "9")
	expect(t, `F|lt: 0x10`, hits("15", "-3"), "16")
	expect(t, `F|lte: -1.5`, hits("-1.5"), "-1")
	expect(t, `F|gt: 1e30`, nil, "5")
}

func TestTimePartsAreReadAsWritten(t *testing.T) {
	for _, search := range []string{"F|minute: 07", "F|hour: [22, 23]", "F|hour|gte: 22", "F|day: 9", "F|week: 6", "F|month|lt: 3", "F|year: 2024"} {
		expect(t, search, hits("2024-02-09 23:07:01.250", "2024-02-09T23:07:01+05:00"), "2023-03-10 21:08:07.000", "soon")
	}
}

func TestRegexpFlags(t *testing.T) {
	expect(t, `F|re: '^b\d{2}$'`, hits("b12"), "a\nb12", "b1")
	expect(t, `F|re|m: '^b$'`, hits("a\nb\nc"), "a\nB")
	expect(t, `F|re: 'a.b'`, hits("xa-by"), "a\nb")
	expect(t, `F|re|s|i: 'a.b'`, hits("A\nb"), "ab")
	expect(t, `F|re|endswith: 'a|b'`, hits("xa"), "ax")
	expect(t, `F|re|all: [a, '\\']`, hits(`\a`), "a")
}

func TestKeywordsAreFoundInAnyValue(t *testing.T) {
	expect(t, `['evil', 'a*z']`, hits("an EVIL one", "(abz)"), "evi", "za")
	expect(t, `evil`, hits("so evil."), "good")
	expect(t, `'|startswith': 'a['`, hits("a[b"), "ba[")
	expect(t, `'|re': '^ev.l'`, hits("evil"), "devil")
	expectEvent(t, `'|all': [one, two]`, fields{"F": "one", "G": "two"}, true)
	expectEvent(t, `'|all': [one, two]`, fields{"F": "one", "two": "x"}, false)
	expect(t, `[{F: a}, {F: b, G: c}, word]`, hits("a", "words"), "b")
}

func TestExpandWithoutAPlaceholderIsPlainText(t *testing.T) {
	expect(t, `F|expand: '\%plain\%'`, hits("%plain%"), `\%plain\%`)
	expect(t, `F: '%name%'`, hits("%name%"), "name")
}

func TestAnyFieldNameCanBeUsed(t *testing.T) {
	for _, name := range append(strings.Fields("in not nil map duration len base field day count date a.in a.b c-x 2fa $env é it's"), "Two Words") {
		expectEvent(t, `"`+name+`": x`, fields{name: "x"}, true)
	}
}

func TestBadFieldTestsNameTheirCause(t *testing.T) {
	for search, cause := range map[string]string{
		`F|contain: x`:              `unknown modifier "contain"`,
		`F|contains|endswith: x`:    "exclude each other",
		`F|re|cased|i: x`:           "exclude each other",
		`F|i: x`:                    "does not apply to text",
		`F|cidr|contains: x`:        "does not apply to cidr",
		`F|cidr: 10.0.0.0/33`:       "not an address range",
		`F|re: 'a(?!b)'`:            "look-around",
		`F|gt: big`:                 "needs a number",
		`F|exists: maybe`:           "true or false",
		`F|contains:`:               "null or missing value",
		`F: []`:                     "no values",
		`F: {a: b}`:                 "list or a map",
		`'|cidr': 10.0.0.0/8`:       "needs the name of a field",
		`[]`:                        "is empty",
		`F|fieldref|gt|endswith: G`: "exclude each other",
	} {
		expectRefusal(t, ruleText(processCreation, search), cause)
	}
}

func TestComputerNameIsTheHost(t *testing.T) {
	expectEvent(t, "ComputerName|startswith: DC-", fields{"Computer": "dc-1"}, true)
	expectEvent(t, "ComputerName|startswith: DC-", fields{"Computer": "ws-1"}, false)
}

func TestLevelsGoByNameOrNumber(t *testing.T) {
	expectEvent(t, "Level: Error", fields{"Level": "2"}, true)
	expectEvent(t, "Level: Error", fields{"Level": "3"}, false)
}
