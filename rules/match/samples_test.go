package match_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/match"
)

func TestCheckSamples(t *testing.T) {
	type fields = map[string]string
	for _, tc := range []struct {
		matches bool
		fields  fields
		want    string
	}{
		{true, fields{"Image": "cmd.exe"}, "<nil>"},
		{true, fields{"process.executable": "cmd.exe"}, "<nil>"},
		{true, fields{"EventID": "4688", "NewProcessName": "cmd.exe"}, "<nil>"},
		{false, fields{"Image": "other.exe"}, "<nil>"},
		{false, fields{"Image": "cmd.exe"}, "should miss"},
		{true, fields{"Image": "other.exe"}, "should match"},
		{true, fields{"EventID": "3", "Image": "cmd.exe"}, "does not see this event"},
		{false, fields{"EventID": "one"}, "not a number"},
	} {
		r := rule(processCreation, `Image == 'cmd.exe'`)
		r.Samples = []rules.Sample{{Matches: tc.matches, Fields: tc.fields}}
		if got := fmt.Sprint(match.CheckSamples(r)); !strings.Contains(got, tc.want) {
			t.Errorf("%v: got %s, want %s", tc.fields, got, tc.want)
		}
	}
}
