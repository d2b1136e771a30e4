package classify

import (
	"slices"
	"testing"
)

func TestDiscretiseCutsOnlyWhereTheClassChanges(t *testing.T) {
	for _, tc := range []struct {
		name    string
		bins    []tally
		nominal bool
		want    []uint8
	}{
		{"a band", []tally{{}, {0, 30}, {1, 30}, {30, 30}, {0, 30}}, false, []uint8{0, 1, 1, 2, 3}},
		{"noise", []tally{{}, {4, 10}, {6, 10}, {5, 10}}, false, []uint8{0, 1, 1, 1}},
		{"a gap, and missing values", []tally{{1, 2}, {0, 30}, {}, {}, {30, 30}}, false, []uint8{3, 1, 1, 2, 2}},
		{"an unseen category", []tally{{}, {1, 2}, {}, {1, 2}}, true, []uint8{0, 1, 0, 2}},
	} {
		if got := discretise(tc.bins, tc.nominal).of; !slices.Equal(got, tc.want) {
			t.Errorf("%s: groups %v, want %v", tc.name, got, tc.want)
		}
	}
}
