package sigma_test

import (
	"encoding/base64"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func base64Of(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestEncodedTextIsFoundAtEveryAlignment(t *testing.T) {
	for modifiers, encoder := range map[string]interface{ String(string) (string, error) }{
		"base64offset":         unicode.UTF8.NewEncoder(),
		"wide|base64offset":    unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder(),
		"utf16le|base64offset": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder(),
		"utf16be|base64offset": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder(),
	} {
		encode := func(text string) string {
			bytes, err := encoder.String(text)
			if err != nil {
				t.Fatal(err)
			}
			return base64Of(bytes)
		}
		for _, word := range []string{"ping", "pings", "pinged", "pïn😀g"} {
			var found []string
			for _, before := range []string{"", "a", "a~", "abÿ", "abc"} {
				for _, after := range []string{"", "~", "ÿz"} {
					found = append(found, encode(before+word+after))
				}
			}
			expect(t, "F|"+modifiers+"|contains: "+word, found, word, encode("a pong"))
		}
	}
}

func TestEncodingsApplyInWrittenOrder(t *testing.T) {
	expect(t, `F|base64: 'a\*'`, hits(base64Of("a*")), base64Of(`a\*`))
	expect(t, `F|utf16|base64: cmd`, hits(base64Of("\xff\xfec\x00m\x00d\x00")), base64Of("c\x00m\x00d\x00"))
	expect(t, `F|base64|wide|base64: abc`, hits(base64Of("Y\x00W\x00J\x00j\x00")), "YWJj")
	expect(t, `F|windash|base64offset|contains: 'run -x'`, hits(base64Of("to run /x now"), base64Of("run —x")), base64Of("run +x"))
	expect(t, `F|base64offset|contains|all: [first, second]`, hits(base64Of("second first")), base64Of("first"))
}

func TestChainsThatCouldNeverMatchAreRefused(t *testing.T) {
	for search, cause := range map[string]string{
		`F|wide|contains: ping`:                "never holds",
		`F|base64offset|wide|contains: ping`:   "never holds",
		`F|wide|utf16be|base64: ping`:          "never holds",
		`F|contains|base64offset: ping`:        "put contains last",
		`F|base64offset: ping`:                 "follow it with contains",
		`F|base64offset|base64|contains: ping`: "fragments",
		`F|base64|windash: '-x'`:               "put windash first",
		`F|base64: 'pi*g'`:                     "wildcard cannot be encoded",
		`F|base64offset|contains: p`:           "too short",
		`F|windash|base64: '-----'`:            "at most 4 dashes",
	} {
		expectRefusal(t, ruleText(processCreation, search), cause)
	}
}
