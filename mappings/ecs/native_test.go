package ecs

import (
	"slices"
	"testing"

	"github.com/valence-siem/valence/mappings"
)

func TestNativeDependsOnTheLogSource(t *testing.T) {
	for _, tc := range []struct{ product, category, service, ecs, want string }{
		{"windows", "process_creation", "", "process.executable", "Image"},
		{"windows", "process_creation", "", "process.parent.pid", "ParentProcessId"},
		{"windows", "process_creation", "", "process.name", ""}, // only a part of Image
		{"windows", "process_creation", "", "file.path", ""},
		{"windows", "process_access", "", "process.executable", "SourceImage"},
		{"windows", "image_load", "", "file.path", "ImageLoaded"},
		{"windows", "registry_event", "", "registry.data.strings", "Details"},
		{"windows", "ps_script", "", "powershell.file.script_block_text", "ScriptBlockText"},
		{"windows", "", "security", "process.command_line", "CommandLine"},
		{"windows", "", "security", "process.executable", ""}, // depends on the event
		{"windows", "", "system", "service.name", "ServiceName"},
		{"zeek", "", "conn", "source.ip", "id.orig_h"},
		{"zeek", "", "conn", "dns.question.name", ""},
		{"", "dns", "", "dns.question.name", "query"},
		{"windows", "process_creation", "", "process.hash.sha256", "sha256"},
		{"windows", "", "security", "event.code", "EventID"},
		{"windows", "", "security", "host.name", "Computer"},
		{"windows", "", "security", "winlog.event_data.LogonType", "LogonType"},
		{"zeek", "", "dns", "zeek.dns.query", "query"},
		{"zeek", "", "dns", "event.code", ""},
		{"linux", "", "auth", "user.name", ""},
	} {
		source := mappings.LogSource{Product: tc.product, Category: tc.category, Service: tc.service}
		if got, ok := Native(source, tc.ecs); got != tc.want || ok != (tc.want != "") {
			t.Errorf("Native(%v, %s) = %q, %v; want %q", source, tc.ecs, got, ok, tc.want)
		}
	}
}

func TestOriginsListsEachCandidate(t *testing.T) {
	got := Origins(mappings.LogSource{Product: "windows", Service: "security"}, "process.executable")
	if want := []Origin{{"NewProcessName", Whole}, {"ProcessName", Whole}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
