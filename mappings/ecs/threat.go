package ecs

import (
	"slices"

	"github.com/valence-siem/valence/mappings/attack"
)

const (
	tacticFields       = "threat.tactic"
	techniqueFields    = "threat.technique"
	subtechniqueFields = "threat.technique.subtechnique"
)

// SetThreat sets threat.* from ATT&CK technique ids and tactic names, in their
// order and without repeats. A sub-technique also lists its parent. What the
// catalogue does not know is left out.
func (d *Document) SetThreat(techniques, tactics []string) {
	var tacticList, parents, children threatList
	for _, name := range tactics {
		if t, ok := attack.LookupTactic(name); ok {
			tacticList.add(t.ID, t.Name, t.URL())
		}
	}
	for _, id := range techniques {
		t, ok := attack.Lookup(id)
		if !ok {
			continue
		}
		if parent, ok := attack.Lookup(attack.Parent(t.ID)); ok && parent.ID != t.ID {
			children.add(t.ID, t.Name, t.URL())
			t = parent
		}
		parents.add(t.ID, t.Name, t.URL())
	}
	if len(tacticList.ids)+len(parents.ids) == 0 {
		return
	}
	d.SetText("threat.framework", "MITRE ATT&CK")
	d.setThreatList(tacticFields, &tacticList)
	d.setThreatList(techniqueFields, &parents)
	d.setThreatList(subtechniqueFields, &children)
}

type threatList struct{ ids, names, references []string }

func (l *threatList) add(id, name, reference string) {
	if !slices.Contains(l.ids, id) {
		l.ids, l.names, l.references = append(l.ids, id), append(l.names, name), append(l.references, reference)
	}
}

func (d *Document) setThreatList(fields string, l *threatList) {
	d.SetTexts(fields+".id", l.ids)
	d.SetTexts(fields+".name", l.names)
	d.SetTexts(fields+".reference", l.references)
}
