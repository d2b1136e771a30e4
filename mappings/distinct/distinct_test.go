package distinct

import (
	"slices"
	"strings"
	"testing"
)

func TestRepeatsGoAndOrderStays(t *testing.T) {
	words := func() []string { return strings.Fields("b a B b c a") }
	for name, tc := range map[string]struct {
		got  []string
		want string
	}{
		"Append": {Append([]string{"c"}, words()...), "c b a B"},
		"Of":     {Of(words()), "b a B c"},
		"By":     {By(words(), strings.ToLower), "b a c"},
		"Sorted": {Sorted(words()), "B a b c"},
	} {
		if !slices.Equal(tc.got, strings.Fields(tc.want)) {
			t.Errorf("%s gave %q, want %s", name, tc.got, tc.want)
		}
	}
}
