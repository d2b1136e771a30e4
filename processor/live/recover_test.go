package live

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/valence-siem/valence/processor/remote"
)

func TestKilledRunsWriteThatLandsLateIsPutRight(t *testing.T) {
	s := rulesOnly(t)
	s.arrive(logCleared("ws1", 10))
	inFlight := maps.Clone(s.index)
	maps.DeleteFunc(inFlight, func(_, doc string) bool { return !slices.Contains(s.alerts(), doc) })
	s.append("security.json", logCleared("ws1", 11))
	s.restart()
	s.catchUp(0)
	want := maps.Clone(s.index)
	for _, delay := range []time.Duration{checkpointEvery, remote.Timeout} {
		if maps.Copy(s.index, inFlight); maps.Equal(s.index, want) {
			t.Fatal("the late write changes nothing")
		}
		s.catchUp(delay)
		if diff := cmp.Diff(want, s.index); diff != "" {
			t.Errorf("after %v:\n%s", delay, diff)
		}
	}
}
