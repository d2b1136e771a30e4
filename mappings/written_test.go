package mappings

import "testing"

func TestClueIsTheLongestPartThatStandsAsWritten(t *testing.T) {
	for literal, want := range map[string]string{
		"sekurlsa::": "sekurlsa::", `\mimilib.dll`: "mimilib.dll", "a&b /long one\nx": "long one",
		"größtes": "tes", "0x1fffff": "", `1234567\pipe`: "pipe", "": "",
	} {
		if got := Clue(literal); got != want {
			t.Errorf("Clue(%q) = %q, want %q", literal, got, want)
		}
	}
}
