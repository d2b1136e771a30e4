package rules_test

import (
	"testing"
	"time"

	"github.com/valence-siem/valence/rules"
)

func TestParseSpan(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"30s": 30 * time.Second, "1h 30m": 90 * time.Minute, "7D": 168 * time.Hour,
		"1d12h": 36 * time.Hour, "1.5d": 36 * time.Hour, "1H30M": 90 * time.Minute,
		"": 0, "d": 0, "1d-1h": 0, "nand": 0, "99999d2000000h": 0, "10": 0, "1M": 0, "-1h": 0, "1e99d": 0,
	} {
		if got, err := rules.ParseSpan(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%s: got %v and %v, want %v", text, got, err, want)
		}
	}
}
