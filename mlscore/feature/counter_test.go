package feature

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/valence-siem/valence/mappings"
)

const sysmon = "Microsoft-Windows-Sysmon/Operational"

// event is a Zeek record where code is 0.
func event(channel string, code int, fields ...string) *mappings.Event {
	e := &mappings.Event{Header: mappings.Header{Family: mappings.Zeek, Channel: channel, Code: code, Time: time.Unix(6000, 0)}}
	if code != 0 {
		e.Family, e.Host = mappings.Windows, "desk1"
	}
	for pair := range slices.Chunk(fields, 2) {
		e.Add(pair[0], pair[1])
	}
	return e
}

func count(events ...*mappings.Event) *Counts {
	var counter Counter
	var counts Counts
	for _, e := range events {
		counter.Count(e, &counts)
	}
	return &counts
}

// details are the names of all features but the event's kind.
func details(c *Counts) (names []string) {
	for _, f := range c.Features() {
		if GroupOf(f.ID) != Kind {
			names = append(names, f.Name())
		}
	}
	slices.Sort(names)
	return names
}

func process(image, parent, commandLine string) *mappings.Event {
	return event(sysmon, 1, "Image", image, "ParentImage", parent, "CommandLine", commandLine)
}

func TestFeatureNames(t *testing.T) {
	net := []string{`net.exe started by cmd.exe`, `program c:\windows\net.exe`, `shell command net.exe user`}
	for _, tc := range []struct {
		event *mappings.Event
		want  []string
	}{
		{process(`C:\Windows\net.exe`, `C:\Windows\CMD.exe`, `"C:\Windows\net.exe"  user`), net},
		{event("SECURITY", 4688, "NewProcessName", `C:\Windows\net.exe`, "ParentProcessName", `C:\cmd.exe`, "CommandLine", "net user"), net},
		{process(`C:\app.exe`, "-", "app /sync"), []string{"command app.exe /sync", `program c:\app.exe`}},
		{event(sysmon, 3, "Image", `C:\app.exe`, "Initiated", "true", "DestinationPort", "50123"), []string{"app.exe connects to port 49152"}},
		{event(sysmon, 3, "Image", `C:\app.exe`, "Initiated", "false", "DestinationPort", "80"), nil},
		{event(sysmon, 10, "SourceImage", `C:\app.exe`, "TargetImage", `C:\lsass.exe`), []string{"app.exe opens lsass.exe"}},
		{event(sysmon, 11, "Image", `C:\app.exe`, "TargetFilename", `D:\a\b\c\d\e\f.txt`), []string{`app.exe writes in d:\a\b\c\d\`}},
		{event(sysmon, 22, "Image", `C:\app.exe`, "QueryName", "www.example.co.uk."), []string{"app.exe looks up example.co.uk"}},
		{event("Security", 4624, "LogonType", "10", "AuthenticationPackageName", "NTLM"), []string{"logon of type 10 by ntlm"}},
		{event("Security", 4769, "TicketEncryptionType", "0x00000017"), []string{"service ticket with encryption 17"}},
		{event("Security", 4698), nil},
		{event("System", 7045, "ImagePath", `C:\svc.exe`), []string{`new service c:\svc.exe`}},
		{event("Application", 7045, "ImagePath", `C:\svc.exe`), nil},
		{event("Microsoft-Windows-PowerShell/Operational", 4104, "ScriptBlockText", "Get-Date"), []string{"script get-date"}},
		{event("ssl", 0, "server_name", "a.b.Example.org"), []string{"domain example.org"}},
		{event("conn", 0, "proto", "tcp", "id.resp_p", "443", "id.resp_h", "192.0.2.1", "conn_state", "SF", "orig_ip_bytes", "5000000"), []string{
			"connection to 192.0.2.1", "connection to tcp port 443", "tcp connection in state sf", "upload, in KiB, of at least 1024",
		}},
	} {
		if diff := cmp.Diff(tc.want, details(count(tc.event))); diff != "" {
			t.Errorf("%s %d:\n%s", tc.event.Channel, tc.event.Code, diff)
		}
	}
}

func TestUsersAndNumbersAreMasked(t *testing.T) {
	counts := count(process(`C:\Users\ada\app.exe`, `C:\a.exe`, "app --pid 4120"), process(`C:\Users\Grace\APP.exe`, `C:\a.exe`, "app --pid 77"))
	for _, f := range counts.Features() {
		if f.Count != 2 || !counts.Has(f.ID) || counts.Has(f.ID+1) {
			t.Errorf("%q was counted %d times, or Has is wrong about it", f.Name(), f.Count)
		}
	}
}

func TestNamesAreShortValidText(t *testing.T) {
	for _, name := range details(count(process("x\xff"+strings.Repeat("é ", 1<<16), "a", "b c"))) {
		if len(name) > maxNameBytes || !utf8.ValidString(name) {
			t.Errorf("name %.200q", name)
		}
	}
}

func TestOriginIsTheEntityAndItsFirstMinute(t *testing.T) {
	plain, earlier, other := event("System", 1), event("System", 1), event("System", 1)
	earlier.Host, earlier.Time, other.Host = "DESK1.example.org", time.Unix(3059, 0), "desk2"
	entity := count(plain).Origin().Entity
	if got := count(plain, earlier).Origin(); got != (Origin{entity, 50}) || count(other).Origin().Entity == entity {
		t.Errorf("origin %v, entity %d", got, entity)
	}
	if conn := event("conn", 0, "id.orig_h", "192.0.2.1"); count(conn).Origin() != count(event("files", 0), conn).Origin() {
		t.Error("a record with no source changed the entity")
	}
}

func typicalEvents() map[string]*mappings.Event {
	return map[string]*mappings.Event{
		"other":   event("Security", 5379),
		"access":  event(sysmon, 10, "SourceImage", `C:\Windows\System32\svchost.exe`, "TargetImage", `C:\Windows\explorer.exe`),
		"process": process(`C:\Windows\System32\conhost.exe`, `C:\Windows\System32\sc.exe`, `C:\Windows\System32\conhost.exe 0xffffffff -ForceV1`),
		"conn":    event("conn", 0, "id.orig_h", "192.0.2.9", "id.resp_h", "192.0.2.1", "id.resp_p", "443", "proto", "tcp", "conn_state", "SF"),
	}
}

func TestCountingARepeatedEventDoesNotAllocate(t *testing.T) {
	var counter Counter
	var counts Counts
	for name, e := range typicalEvents() {
		if allocations := testing.AllocsPerRun(10, func() { counter.Count(e, &counts) }); allocations != 0 {
			t.Errorf("%s: %v allocations", name, allocations)
		}
	}
}

func BenchmarkCount(b *testing.B) {
	for name, e := range typicalEvents() {
		b.Run(name, func(b *testing.B) {
			var counter Counter
			var counts Counts
			b.ReportAllocs()
			for b.Loop() {
				counter.Count(e, &counts)
			}
		})
	}
}
