package load_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/load"
	"github.com/valence-siem/valence/rules/match"
)

func TestAnEmptyLookupGetsAWarning(t *testing.T) {
	inFolder(t, map[string]string{
		"none.csv": "user\n", "some.txt": "ana\n",
		"lists.yml": "lists: {none: {file: none.csv, column: user}, some: {file: some.txt}}\n---\n" + expression("a"),
	})
	got, err := load.Rules([]string{"lists.yml"}, false)
	if err != nil || len(got.Warnings) != 1 || !strings.HasPrefix(got.Warnings[0].Error(), "lists.yml:1:22: none.csv holds no values") {
		t.Errorf("got %v and %v", got.Warnings, err)
	}
}

// BenchmarkLookup times a list of domains from its file to the first answer, and then each event.
func BenchmarkLookup(b *testing.B) {
	for _, size := range []int{1000, 100_000, 1_000_000} {
		var list strings.Builder
		for i := range size {
			fmt.Fprintf(&list, "%x.example.test\n", uint32(i)*0x9e3779b1)
		}
		inFolder(b, map[string]string{
			"domains.txt": list.String(),
			"rule.yml":    "lists: {d: {file: domains.txt}}\n---\n{id: r, title: R, level: low, logsource: {product: zeek, service: dns}, when: query endsWith $d}",
		})
		b.Run(fmt.Sprint("load/", size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				lookupOf(b)()
			}
		})
		b.Run(fmt.Sprint("event/", size), func(b *testing.B) {
			b.ReportAllocs()
			ask := lookupOf(b)
			ask()
			for b.Loop() {
				ask()
			}
		})
	}
}

func lookupOf(b *testing.B) (ask func()) {
	b.Helper()
	loaded, err := load.Rules([]string{"rule.yml"}, false)
	if err != nil {
		b.Fatal(err)
	}
	set, err := match.Compile(loaded.Rules)
	e, eventErr := match.SampleEvent(loaded.Rules[0].Source, rules.Sample{Fields: map[string]string{"query": "www.9e3779b1.example.test"}})
	if err != nil || eventErr != nil {
		b.Fatal(err, eventErr)
	}
	m := set.NewMatcher()
	return func() {
		if len(m.Match(e)) != 1 {
			b.Fatal("the listed domain did not match")
		}
	}
}
