package vft

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func loadText(t *testing.T, text string) (*Tree, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "values.yml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

const teamValues = `
known: {weight: 0.4, classes: {Credential_Access: 0.5, T1086: 0.4, other: 0.1}}
unknown: {weight: 0.2}
precision: {weight: 0.3}
asset: {weight: 0.1, importance: {"DC*": 1, 10.0.0.0/8: 0.5, other: 0.2}}
`

func TestValueWeighsEachBranch(t *testing.T) {
	tree, err := loadText(t, teamValues)
	if err != nil {
		t.Fatal(err)
	}
	known := func(attacks ...[]string) Strength { return Strength{1, attacks} }
	lsass, powershell, whoami := []string{"T1003", "credential-access"}, []string{"T1059.001", "T1059"}, []string{"T1033", "discovery"}
	for name, tc := range map[string]struct {
		leaves Leaves
		want   Parts
	}{
		"the heaviest class counts in full": {Leaves{Known: known(lsass), Entity: []string{"dc01"}}, Parts{Known: 0.4, Asset: 0.1}},
		"an old id names today's technique": {Leaves{Known: known(powershell), Entity: []string{"10.1.2.3"}}, Parts{Known: 0.32, Asset: 0.05}},
		"an unlisted class is other":        {Leaves{Known: known(whoami)}, Parts{Known: 0.08, Asset: 0.02}},
		"the best class wins":               {Leaves{Known: known(whoami, lsass)}, Parts{Known: 0.4, Asset: 0.02}},
		"models and precision":              {Leaves{Unknown: Strength{Value: 0.5}, Precision: 0.5}, Parts{Unknown: 0.1, Precision: 0.15, Asset: 0.02}},
	} {
		if diff := cmp.Diff(tc.want, tree.Weigh(tree.Measure(tc.leaves), false), cmpopts.EquateApprox(0, 1e-9)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
	modelsOff := tree.Weigh(Parts{Known: 1, Precision: 1, Asset: 0.2}, true)
	if diff := cmp.Diff(Parts{Known: 0.5, Precision: 0.375, Asset: 0.025}, modelsOff, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Errorf("with models off, the others share their weight:\n%s", diff)
	}
}

func TestDefaultValuesAreBalanced(t *testing.T) {
	tree, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	got := tree.Weigh(tree.Measure(Leaves{Known: Strength{Value: 1}, Unknown: Strength{Value: 1}, Precision: 1}), false)
	if want := (Parts{Known: 0.25, Unknown: 0.25, Precision: 0.5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBadValuesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"known: {weight: 0.5}":                                      "known, unknown, precision and asset sum to 0.5",
		"known: {weight: 1, classes: {impact: 0.3}}":                "the classes of known sum to 0.3",
		"known: {weight: 1.5}\nunknown: {weight: -0.5}":             "known weighs 1.5",
		"known: {weight: .nan}":                                     "known weighs NaN",
		"known: {weight: 1, classes: {T1086: 0.5, T1059.001: 0.5}}": "name T1059.001 twice",
		"asset: {weight: 1, importance: {10.0.0.0/33: 1}}":          `"10.0.0.0/33" is neither`,
		"asset: {weight: 1, importance: {dc: 5}}":                   "must be from 0 to 1",
		"version: 2": "from a later Valence",
		"known: {weight: 0.5}\nprecission: {weight: 0.5}":                    "precission",
		"known: {weight: 0.5}\nknown: {weight: 0.5}\nunknown: {weight: 0.5}": "known",
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestMisspeltClassIsForeign(t *testing.T) {
	tree, err := loadText(t, "known: {weight: 1, classes: {lingering: 0.33, impact: 0.33, other: 0.33}}")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]string{"lingering"}, tree.ForeignClasses()); diff != "" {
		t.Error(diff)
	}
}
