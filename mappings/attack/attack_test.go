package attack

import (
	"slices"
	"testing"
)

func TestLookupGivesTheCurrentTechnique(t *testing.T) {
	for id, want := range map[string]string{
		"T1003.001": "T1003.001", "t1059": "T1059", "T1086": "T1059.001",
		"T1562.001": "T1685", "T1064": "T1064", "T9999": "", "": "",
	} {
		if got, ok := Lookup(id); got.ID != want || ok != (want != "") {
			t.Errorf("Lookup(%q) = %q, %v; want %q", id, got.ID, ok, want)
		}
	}
	lsass, _ := Lookup("T1003.001")
	if Name("t1003.001") != "LSASS Memory" || Parent(lsass.ID) != "T1003" || lsass.URL() != "https://attack.mitre.org/techniques/T1003/001/" {
		t.Errorf("got %+v, parent %s, at %s", lsass, Parent(lsass.ID), lsass.URL())
	}
}

func TestEveryTechniqueHasAParentAndKnownTactics(t *testing.T) {
	if n := len(techniques()); n != 858 {
		t.Errorf("%d ids, want 858", n)
	}
	for id, technique := range techniques() {
		if _, ok := Lookup(Parent(technique.ID)); !ok || technique.Name == "" {
			t.Errorf("%s resolves to %+v", id, technique)
		}
		for _, name := range technique.Tactics {
			if tactic, _ := LookupTactic(name); tactic.ShortName != name {
				t.Errorf("%s: tactic %q", id, name)
			}
		}
	}
}

func TestTacticsOfTechniquesComeOnce(t *testing.T) {
	if got := TacticsOf("T1003.001", "T9999", "T1033", "T1003"); !slices.Equal(got, []string{"credential-access", "discovery"}) {
		t.Errorf("got %v", got)
	}
}

func TestTacticSpellings(t *testing.T) {
	for _, tc := range []struct {
		name             string
		techniques, want []string
	}{
		{"credential_access", nil, []string{"credential-access"}},
		{"Command and Control", nil, []string{"command-and-control"}},
		{"ta0008", nil, []string{"lateral-movement"}},
		{"defense-evasion", nil, []string{"stealth"}},
		{"defense_evasion", []string{"T1562.001"}, []string{"defense-impairment"}},
		{"defense-evasion", []string{"T1685", "T1027"}, []string{"stealth", "defense-impairment"}},
		{"stealth", []string{"T1685"}, []string{"stealth"}},
		{"mischief", nil, nil},
	} {
		if got := TacticsFor(tc.name, tc.techniques); !slices.Equal(got, tc.want) {
			t.Errorf("TacticsFor(%q, %v) = %v, want %v", tc.name, tc.techniques, got, tc.want)
		}
	}
}
