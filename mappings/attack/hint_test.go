package attack

import (
	"strings"
	"testing"
)

func TestHintNamesTheTechniqueMeant(t *testing.T) {
	for typed, want := range map[string]string{
		"T1003.1": "mean T1003.001 ", "1105": "mean T1105 ", "attack.t1105": "mean T1105 ", "T1105.001": "mean T1105 ",
		"T10O3.001": "mean T1003.001 ", "kerberoasting": "mean T1558.003 ", "T1003/002": "mean T1003.002 ", "nonsense": "use an id",
	} {
		if got := Hint(typed); !strings.Contains(got, want) {
			t.Errorf("Hint(%q) = %q, want %q in it", typed, got, want)
		}
	}
}
