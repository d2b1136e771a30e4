package timeline

import (
	"slices"
	"testing"

	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/window"
)

func TestAnAlertedWindowIsNotOffered(t *testing.T) {
	line := New(evidence.Entity{}, window.Shape{Length: evidence.Minute, Step: evidence.Minute})
	for i, chance := range []float64{0.1, 0.5, 0.4} {
		p := &window.Pane{Key: window.Key{Start: evidence.Millis(i) * evidence.Minute}}
		line.Add(p)
		line.Anomalies = append(line.Anomalies, pin(&evidence.Verdict{Chance: chance}, window.Window{Start: p.Start}, p))
	}
	var starts []evidence.Millis
	for w := range line.Unalarming(0, evidence.End) {
		starts = append(starts, w.Start)
	}
	if !slices.Equal(starts, []evidence.Millis{0, 2 * evidence.Minute}) {
		t.Errorf("offered %v", starts)
	}
}
