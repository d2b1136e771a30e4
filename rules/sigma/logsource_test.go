package sigma_test

import (
	"slices"
	"testing"

	"github.com/valence-siem/valence/mappings"
)

func TestProcessRuleSeesSecurityEventsInSysmonsTerms(t *testing.T) {
	m := matcherOf(t, ruleText(processCreation,
		`{Image|endswith: '\net.exe', ParentImage|endswith: '\cmd.exe', ProcessId: 4096, ParentProcessId: 16, IntegrityLevel: System, User: 'NT AUTHORITY\SYSTEM'}`))
	values := fields{
		"NewProcessName": `C:\Windows\net.exe`, "ParentProcessName": `C:\Windows\cmd.exe`, "NewProcessId": "0x1000", "ProcessId": "0x10",
		"MandatoryLabel": "S-1-16-16384", "SubjectUserName": "DESK$", "SubjectDomainName": "CORP", "SubjectLogonId": "0x3E7", "TargetUserName": "-",
	}
	if len(m.Match(event(security(4688), values))) != 1 || len(m.Blind()) != 0 {
		t.Errorf("no match; blind: %v", m.Blind())
	}
	values["MandatoryLabel"] = "S-1-16-8192"
	if len(m.Match(event(security(4688), values))) != 0 {
		t.Error("a process of medium integrity matched")
	}
}

func TestRuleThatNeedsTheParentsCommandLineIsBlindOnSecurityEvents(t *testing.T) {
	m := matcherOf(t, ruleText(processCreation, "{CommandLine: a, ParentCommandLine: b}"))
	if len(m.Match(event(sysmon(1), fields{"CommandLine": "a", "ParentCommandLine": "b"}))) != 1 || len(m.Blind()) != 0 {
		t.Errorf("no match on Sysmon; blind: %v", m.Blind())
	}
	matches := m.Match(event(security(4688), fields{"CommandLine": "a"}))
	blind := m.Blind()
	if len(matches) != 0 || len(blind) != 1 || blind[0].Code != 4688 || !slices.Equal(blind[0].Fields, []string{"ParentCommandLine"}) {
		t.Errorf("matches %v, blind %+v", matches, blind)
	}
}

func TestEventNumberAloneNeverSelectsAnEvent(t *testing.T) {
	for _, tc := range []struct {
		source string
		header mappings.Header
		want   int
	}{
		{processCreation, sysmon(1), 1},
		{processCreation, windows("microsoft-windows-sysmon/operational", "", 1), 1},
		{processCreation, windows("System", "Microsoft-Windows-Kernel-General", 1), 0},
		{processCreation, windows("Microsoft-Windows-Sysmon/Operational", "Impostor", 1), 0},
		{processCreation, security(1), 0},
		{processCreation, sysmon(4688), 0},
		{"{product: windows, category: process_creation, service: sysmon}", security(4688), 0},
		{"{product: windows, service: system}", windows("System", "Any", 1), 1},
		{"{product: windows, service: system}", windows("Application", "Any", 1), 0},
		{"{product: windows}", windows("Application", "Any", 1), 1},
		{"{product: windows}", mappings.Header{Family: mappings.Zeek, Channel: "conn"}, 0},
	} {
		m := matcherOf(t, ruleText(tc.source, "{EventID: [1, 4688], F: x}"))
		if got := len(m.Match(event(tc.header, fields{"F": "x"}))); got != tc.want {
			t.Errorf("%s on %+v: %d matches, want %d", tc.source, tc.header, got, tc.want)
		}
	}
}

func TestProxyRuleSeesZeeksHTTPLog(t *testing.T) {
	m := matcherOf(t, ruleText("{category: proxy}", "{c-uri|contains: 'files.example/a', c-uri-extension: exe, cs-method: GET}"))
	values := fields{"host": "files.example", "uri": "/a/b.exe?x=1", "method": "GET"}
	for log, want := range map[string]int{"http": 1, "ftp": 0} {
		if got := len(m.Match(event(mappings.Header{Family: mappings.Zeek, Channel: log}, values))); got != want {
			t.Errorf("%s: %d matches, want %d", log, got, want)
		}
	}
}

func TestExclusionOnAFieldThatSysmonNeverHasExcludesNothing(t *testing.T) {
	m := matcherOf(t, `title: Test
logsource: {product: windows, category: network_connection}
detection:
  selection: {Image: a.exe, ParentImage|neq: p.exe}
  filter: {CommandLine|contains|all: [x, 'y?']}
  condition: selection and not filter`)
	if len(m.Match(event(sysmon(3), fields{"Image": "a.exe"}))) != 1 || len(m.Blind()) != 0 {
		t.Errorf("no match; blind: %v", m.Blind())
	}
}
