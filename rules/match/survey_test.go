package match_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/match"
)

func TestSurveyFindsTheFirstUnmetNeed(t *testing.T) {
	process := mappings.LogSource{Product: "windows", Category: "process_creation"}
	security := mappings.LogSource{Product: "windows", Service: "security"}
	for _, tc := range []struct {
		source mappings.LogSource
		when   string
		want   match.Reach
	}{
		{mappings.LogSource{Product: "zeek", Service: "dns"}, `query == 'a'`, match.Reach{Stage: match.NoSource}},
		{security, `EventID == 4624`, match.Reach{Stage: match.NoKind}},
		{process, `OriginalFileName == 'a'`, match.Reach{Stage: match.NotRecorded, Fields: []string{"OriginalFileName"}}},
		{process, `Image == 'a' and CommandLine contains 'b'`, match.Reach{Stage: match.NotSeen, Fields: []string{"CommandLine"}}},
		{process, `Image == 'a' and not CommandLine contains 'b'`, match.Reach{Stage: match.Reached}},
		{process, `Image == 'a' and ParentImage == 'b'`, match.Reach{Stage: match.Reached}},
	} {
		rule := &rules.Rule{Source: tc.source, When: tc.when}
		set, err := match.Compile([]*rules.Rule{rule})
		if err != nil {
			t.Fatal(err)
		}
		whole := set.NewSurvey()
		for _, field := range []string{"NewProcessName", "ParentProcessName"} {
			e := &mappings.Event{Header: mappings.Header{Family: mappings.Windows, Channel: "Security", Code: 4688}}
			e.Add(field, "x")
			part := set.NewSurvey()
			part.Event(e)
			whole.Add(part)
		}
		if diff := cmp.Diff(tc.want, whole.Reaches()[rule]); diff != "" {
			t.Errorf("%s: %s", tc.when, diff)
		}
	}
}

func TestIndexedNeedsALiteralOnEveryPath(t *testing.T) {
	source := mappings.LogSource{Product: "windows", Category: "process_creation"}
	for when, want := range map[string]bool{
		`Image endsWith 'a'`: true, `Image matches 'abc\d'`: true, `EventID == 1 and len(Image) > 9`: true,
		`Image != 'a'`: false, `Image == 'a' or len(Image) > 9`: false, `Image == ParentImage`: false, `Image matches '\d+'`: false,
	} {
		condition, err := match.Condition(&rules.Rule{Source: source, When: when})
		if err != nil || match.Indexed(condition, source.Views()[0]) != want {
			t.Errorf("%s: want indexed %v; error %v", when, want, err)
		}
	}
}
