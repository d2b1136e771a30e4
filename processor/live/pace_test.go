package live

import (
	"testing"
	"time"
)

func TestSlowSaveWaitsForACollectionButNotForLong(t *testing.T) {
	var p pace
	start := time.Unix(0, 0)
	p.saved(start.Add(-time.Second), start)
	for _, step := range []struct {
		second      int
		collections uint64
		want        bool
	}{{9, 1, false}, {11, 1, false}, {12, 2, true}, {23, 2, false}, {32, 2, false}, {33, 2, true}} {
		now := start.Add(time.Duration(step.second) * time.Second)
		if got := p.due(now, false, step.collections); got != step.want {
			t.Fatalf("at %d s: due is %v", step.second, got)
		}
		if step.want {
			p.saved(now.Add(-time.Second), now)
		}
	}
}
