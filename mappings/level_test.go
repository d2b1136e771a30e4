package mappings

import "testing"

func TestLevelAndKeywordsReadAsInEventXML(t *testing.T) {
	for _, tc := range []struct{ level, keywords, wantLevel, wantKeywords string }{
		{"2", "0x8010000000000000", "2", "0x8010000000000000"},
		{"Error", "-9218868437227405312", "2", "0x8010000000000000"},
		{"information", "Audit Success", "4", "0x8020000000000000"},
		{"3", "36028797018963968", "3", "0x80000000000000"},
		{"Erreur", "Classique", "", ""},
	} {
		e := Event{Header: Header{Family: Windows, Level: ParseLevel(tc.level), Keywords: ParseKeywords(tc.keywords)}}
		for name, want := range map[string]string{"Level": tc.wantLevel, "Keywords": tc.wantKeywords} {
			if got, ok := e.Get(name); ok != (want != "") || ok && got != want {
				t.Errorf("%v: %s = %q, %v", tc, name, got, ok)
			}
		}
	}
}
