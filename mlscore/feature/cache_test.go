package feature

import (
	"testing"

	"github.com/valence-siem/valence/mappings"
)

func TestOneNameInTwoGroupsIsTwoFeatures(t *testing.T) {
	windows := &mappings.Event{Header: mappings.Header{Family: mappings.Windows, Channel: "Security", Code: 5140}}
	windows.Add("ShareName", `\\*\ADMIN$`)
	zeek := &mappings.Event{Header: mappings.Header{Family: mappings.Zeek, Channel: "smb_mapping"}}
	zeek.Add("path", `\\files\ADMIN$`)
	var used, fresh Counter
	var got, want Counts
	used.Count(windows, new(Counts))
	used.Count(zeek, &got)
	fresh.Count(zeek, &want)
	for _, f := range want.Features() {
		if !got.Has(f.ID) {
			t.Errorf("an earlier event changed %q", f.Name())
		}
	}
}
