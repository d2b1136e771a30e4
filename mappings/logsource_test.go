package mappings

import (
	"errors"
	"strings"
	"testing"
)

func TestOtherSpellingsOfASourceAreFolded(t *testing.T) {
	for written, want := range map[LogSource]string{
		{"Windows", " Process_Creation", ""}: "windows/process_creation",
		{"", "process_creation", ""}:         "windows/process_creation",
		{"windows", "", "ldap_debug"}:        "windows/ldap",
		{"windows", "security", ""}:          "windows/security",
		{"zeek", "dns", ""}:                  "dns",
		{"", "dns", ""}:                      "dns",
		{"zeek", "", "dns"}:                  "zeek/dns",
	} {
		if got := written.Canonical(); got.String() != want || got.Check() != nil {
			t.Errorf("%#v reads as %s (%v), want %s", written, got, got.Check(), want)
		}
	}
}

func TestCheckTellsAMistakeFromAForeignSource(t *testing.T) {
	for source, hint := range map[LogSource]string{
		{"windows", "", "securty"}:        "try {product: windows, service: security}",
		{"windows", "registry-set", ""}:   "try {product: windows, category: registry_set}",
		{"Windows", "", ""}:               "try {product: windows}",
		{}:                                "empty",
		{"linux", "process_creation", ""}: "",
		{"aws", "", ""}:                   "",
		{"windows", "file_rename", ""}:    "",
	} {
		err := source.Check()
		if err == nil || errors.Is(err, ErrForeignSource) != (hint == "") || !strings.Contains(err.Error(), hint) {
			t.Errorf("%#v: %v, want %q", source, err, hint)
		}
	}
}
