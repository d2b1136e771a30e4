package baseline

import (
	"testing"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mlscore/feature"
)

func TestNoCountBurstsMoreThanItsBound(t *testing.T) {
	for count := uint32(1); count < 1<<31; count += 1 + count/100 {
		if got := burst(level(count)); got > mostBurstPerEvent*float32(count) {
			t.Fatalf("a count of %d has a burst of %v", count, got)
		}
	}
}

func TestBoundsAreNoLessThanTheError(t *testing.T) {
	s := quietSite()
	m := Fit(&s.Sample).models[familyKey(mappings.Windows)]
	for times := 1; times < 5000; times *= 4 {
		parts := []*feature.Counts{
			s.window("laptop", 5000, activity{"new.exe", "cmd.exe", times}),
			s.window("laptop", 5001, activity{"new.exe", "cmd.exe", times}, activity{"sync.exe", "svchost.exe", 1}),
		}
		var sum feature.Counts
		sum.Merge(parts[0])
		sum.Merge(parts[1])
		loose, small := mostOfSmall(len(parts), func(i int) *feature.Counts { return parts[i] })
		if exact, tight := m.measure(m.workspace(), &sum), m.most(&sum); !small || exact > 1.001*tight || tight > loose {
			t.Errorf("%d times: error %v, bounds %v and %v", times, exact, tight, loose)
		}
	}
}
