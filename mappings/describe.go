package mappings

import (
	"fmt"
	"strings"
)

// Describe says which events the source sees, as in "Security 4688".
func (s LogSource) Describe() string {
	var kinds []string
	for _, v := range s.Views() {
		kind := strings.Join(v.channels, " or ")
		switch {
		case v.family == Zeek && kind == "":
			kind = "any Zeek log"
		case v.family == Zeek:
			kind = "Zeek's " + kind + " log"
		case kind == "":
			kind = "any Windows log"
		case v.codes != nil:
			kind += " " + strings.ReplaceAll(strings.Trim(fmt.Sprint(v.codes), "[]"), " ", ", ")
		}
		kinds = append(kinds, kind)
	}
	return strings.Join(kinds, " or ")
}

// Sees reports whether Views would return this view for the header.
func (v *View) Sees(h *Header) bool { return v.sees(h) }
