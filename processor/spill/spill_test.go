package spill_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/valence-siem/valence/processor/spill"
)

func TestMergeGivesAllRunsInOrderEachTime(t *testing.T) {
	var runs []*spill.Run
	for _, values := range [][]*string{{new("a"), new("d\xff")}, nil, {new("b"), new("b"), new("c")}} {
		run, err := spill.Write(values)
		if err != nil {
			t.Fatal(err)
		}
		defer run.Close()
		runs = append(runs, run)
	}
	for range 2 {
		var got []string
		err := spill.Merge(runs, func(s *string) string { return *s }, strings.Compare, func(s *string) { got = append(got, *s) })
		if err != nil || !slices.Equal(got, []string{"a", "b", "b", "c", "d\xff"}) {
			t.Errorf("merged %q, error %v", got, err)
		}
	}
}
