package rulefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/valence-siem/valence/mappings/attack"
)

// threat returns current technique ids and tactic names. A rule that names no
// tactic has those of its techniques.
func (r *reader) threat(techniqueList, tacticList ast.Node) (techniques, tactics []string) {
	var implied []string
	for _, item := range items(techniqueList) {
		id := strings.TrimSpace(r.text(item))
		technique, ok := attack.Lookup(id)
		if !ok {
			r.fail(item, fmt.Sprintf("unknown technique %q", id), "use an id from ATT&CK "+attack.Version+", such as T1003.001")
			continue
		}
		techniques, implied = appendNew(techniques, technique.ID), appendNew(implied, technique.Tactics...)
	}
	for _, item := range items(tacticList) {
		name := strings.TrimSpace(r.text(item))
		if _, ok := attack.LookupTactic(name); !ok {
			r.fail(item, fmt.Sprintf("unknown tactic %q", name), "use an ATT&CK name, such as lateral-movement")
			continue
		}
		tactics = appendNew(tactics, attack.TacticsFor(name, techniques)...)
	}
	if tactics == nil {
		tactics = implied
	}
	return techniques, tactics
}

func appendNew(list []string, values ...string) []string {
	for _, value := range values {
		if !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}
