package vft

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestMeritSpreadsWeightsOverTheClassesPresent(t *testing.T) {
	classes := []Class{{Name: "Worm"}, {Name: "scan"}, {Name: "T1003.001", Aliases: []string{"T1003", "credential-access"}}}
	all, third := []bool{true, true, true}, []float64{1. / 3, 1. / 3, 1. / 3}
	for name, tc := range map[string]struct {
		values   string
		withheld []bool
		want     Merit
	}{
		"other is shared, and the branches differ": {
			"known: {weight: 0.3, classes: {worm: 0.6, other: 0.4}}\nunknown: {weight: 0.2, classes: {credential-access: 1}}\nprecision: {weight: 0.5}",
			all, Merit{0.3, 0.2, 0.5, []float64{0.6, 0.2, 0.2}, []float64{0, 0, 1}},
		},
		"an absent class gives way": {
			"known: {weight: 0.5, classes: {worm: 0.3, scan: 0.2, flood: 0.5}}\nprecision: {weight: 0.5}",
			all, Merit{0.5, 0, 0.5, []float64{0.6, 0.4, 0}, third},
		},
		"branches with no source give way": {
			"known: {weight: 0.2}\nunknown: {weight: 0.3}\nprecision: {weight: 0.3}\nasset: {weight: 0.2}",
			make([]bool, 3), Merit{0.4, 0, 0.6, third, []float64{0, 0, 0}},
		},
	} {
		tree, err := loadText(t, tc.values)
		if err != nil {
			t.Fatal(err)
		}
		got, err := tree.Merit(classes, tc.withheld)
		if diff := cmp.Diff(tc.want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestMeritRefusesWeightsThatMeasureNothing(t *testing.T) {
	classes := []Class{{Name: "worm"}}
	tree := &Tree{Known: Threats{0.5, Classes{"wrom": 1}}, Precision: 0.5}
	if _, err := tree.Merit(classes, []bool{true}); err == nil || !strings.Contains(err.Error(), "classes of known") {
		t.Errorf("a misspelt class: %v", err)
	}
	if got := tree.AbsentClasses(classes); !slices.Equal(got, []string{"wrom"}) {
		t.Errorf("absent classes: %v", got)
	}
	if _, err := Schemes(classes)[2].Tree.Merit(classes, []bool{false}); !errors.Is(err, ErrNoDetection) {
		t.Errorf("detect-unknown with nothing to withhold: %v", err)
	}
}

func TestSchemesGiveThePublishedWeightsForItsSixteenClasses(t *testing.T) {
	var classes []Class
	var want []float64
	for priority, count := range []int{3, 9, 4} {
		for range count {
			classes = append(classes, Class{Name: fmt.Sprint("class", len(classes)), Priority: priority + 1})
			want = append(want, []float64{0.14, 0.06, 0.01}[priority])
		}
	}
	equal := slices.Repeat([]float64{0.0625}, 16)
	for i, want := range []Merit{{0.25, 0.25, 0.5, equal, equal}, {0.25, 0.25, 0.5, want, want}, {0, 0.5, 0.5, want, want}} {
		scheme := Schemes(classes)[i]
		got, err := scheme.Tree.Merit(classes, slices.Repeat([]bool{true}, 16))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", scheme.Name, err, diff)
		}
	}
}

func TestIDSClassesGoByNameOrDescription(t *testing.T) {
	tree, err := loadText(t, "known: {weight: 1, classes: {A Network Trojan was detected: 0.8, other: 0.2}}")
	if err != nil {
		t.Fatal(err)
	}
	got, err := tree.Merit([]Class{{Name: "trojan-activity"}, {Name: "bad-unknown"}}, []bool{true, true})
	if err != nil || !cmp.Equal(got.KnownClasses, []float64{0.8, 0.2}, cmpopts.EquateApprox(0, 1e-12)) || len(tree.ForeignClasses()) > 0 {
		t.Errorf("got %v, %v, foreign %v", got, err, tree.ForeignClasses())
	}
}
