package mappings

import (
	"slices"
	"testing"
)

// seenAs makes an event from pairs of name and value, for a source's nth view.
func seenAs(source LogSource, n int, pairs ...string) (*View, *Event) {
	view := source.Views()[n]
	e := &Event{Header: view.Example()}
	for pair := range slices.Chunk(pairs, 2) {
		e.Add(pair[0], pair[1])
	}
	return view, e
}

func category(name string) LogSource { return LogSource{Product: "windows", Category: name} }

func expectReadings(t *testing.T, view *View, e *Event, want map[string]string) {
	t.Helper()
	for field, value := range want {
		got, ok := view.Reader(field)(e)
		if !ok {
			got = "absent"
		}
		if got != value {
			t.Errorf("%s: %s = %q, want %q", view.Source, field, got, value)
		}
	}
}

func TestEveryViewIsItsSourcesOnlyViewOfItsExample(t *testing.T) {
	for _, view := range catalogue().all {
		header := view.Example()
		same := slices.DeleteFunc(Views(&header), func(v *View) bool { return v.Source != view.Source })
		if len(same) != 1 || same[0] != view || view.Source.Canonical() != view.Source {
			t.Errorf("%s: %d views see %+v", view.Source, len(same), header)
		}
	}
}

func TestRegistryCategoriesDivideEventsByOperation(t *testing.T) {
	for _, tc := range []struct {
		category     string
		view         int
		field, value string
		want         bool
	}{
		{"registry_add", 0, "EventType", "CreateKey", true}, {"registry_add", 0, "EventType", "DeleteKey", false},
		{"registry_delete", 0, "EventType", "DeleteValue", true}, {"registry_delete", 0, "EventType", "CreateKey", false},
		{"registry_set", 1, "OperationType", "%%1904", true}, {"registry_set", 1, "OperationType", "%%1906", false},
		{"registry_delete", 1, "OperationType", "%%1906", true}, {"registry_delete", 1, "OperationType", "%%1905", false},
	} {
		if view, e := seenAs(category(tc.category), tc.view, tc.field, tc.value); view.Admits(e) != tc.want {
			t.Errorf("%+v: got the opposite", tc)
		}
	}
}

func TestAuditedRegistryChangesReadAsSysmons(t *testing.T) {
	for _, tc := range [][6]string{
		{`\REGISTRY\MACHINE\SYSTEM\ControlSet001\Services\A`, "Start", "%%1876", "4", `HKLM\System\CurrentControlSet\Services\A\Start`, "DWORD (0x00000004)"},
		{`\REGISTRY\MACHINE\SOFTWARE\A`, "B", "%%1883", "0x100000002", `HKLM\SOFTWARE\A\B`, "QWORD (0x00000001-0x00000002)"},
		{`\REGISTRY\MACHINE\SOFTWARE\Classes\A`, "", "%%1873", "7", `HKCR\A\(Default)`, "7"},
		{`\REGISTRY\USER\S-1-5-18\A`, "B", "%%1873", "", `HKU\S-1-5-18\A\B`, "(Empty)"},
		{`\REGISTRY\A\x`, "B", "%%1875", "00FF", `\REGISTRY\A\x\B`, "Binary Data"},
	} {
		view, e := seenAs(category("registry_set"), 1,
			"ObjectName", tc[0], "ObjectValueName", tc[1], "NewValueType", tc[2], "NewValue", tc[3], "OperationType", "%%1905", "ProcessName", "reg.exe")
		expectReadings(t, view, e, map[string]string{"TargetObject": tc[4], "Details": tc[5], "EventType": "SetValue", "Image": "reg.exe"})
	}
}

func TestFieldsInsideOtherFieldsAreFound(t *testing.T) {
	view, e := seenAs(category("process_creation"), 0, "Hashes", "MD5=AA,IMPHASH=BB")
	expectReadings(t, view, e, map[string]string{"md5": "AA", "Imphash": "BB", "sha1": "absent", "EventLog": sysmonChannel})

	const details = "Details:\r\n\tHostName=ConsoleHost\r\n\tHostApplication=shell -a=b\r\n"
	view, e = seenAs(category("ps_classic_start"), 0, "Message", details)
	expectReadings(t, view, e, map[string]string{"Data": details, "HostApplication": "shell -a=b", "EngineVersion": "absent"})

	view, e = seenAs(LogSource{Product: "windows", Service: "windefend"}, 0, "New Value", "1")
	expectReadings(t, view, e, map[string]string{"NewValue": "1", "New_Value": "1", "NewValue_": "absent", "New Value": "1", "New": "absent"})
}

func TestZeekServesGenericCategories(t *testing.T) {
	view, e := seenAs(LogSource{Category: "proxy"}, 0, "host", "a.example", "uri", "/b.d/c?e=f.exe", "id.resp_h", "192.0.2.1")
	expectReadings(t, view, e, map[string]string{
		"c-uri": "http://a.example/b.d/c?e=f.exe", "cs-uri-stem": "/b.d/c", "c-uri-query": "e=f.exe",
		"c-uri-extension": "absent", "dst_ip": "192.0.2.1", "_path": "http",
	})
	view, e = seenAs(LogSource{Category: "dns"}, 0, "qtype_name", "TXT", "answers", "a,b")
	expectReadings(t, view, e, map[string]string{"record_type": "TXT", "answer": "a,b"})
	for state, action := range map[string]string{"SF": "accept", "S0": "absent"} {
		view, e = seenAs(LogSource{Category: "firewall"}, 0, "conn_state", state, "id.resp_p", "23")
		expectReadings(t, view, e, map[string]string{"action": action, "dst_port": "23"})
	}
}

func TestLacksOnlyFieldsThatAnotherSensorHas(t *testing.T) {
	views := category("process_creation").Views()
	for field, want := range map[string][2]bool{
		"ParentCommandLine": {false, true}, "originalfilename": {false, true}, "sha1": {false, true}, "GrandParentImage": {true, true},
		"Image": {}, "CommandLine": {}, "EventID": {}, "SiteTag": {},
	} {
		if got := [2]bool{views[0].Lacks(field), views[1].Lacks(field)}; got != want {
			t.Errorf("Sysmon and Security lack %s: %v, want %v", field, got, want)
		}
	}
}

func TestProcessOfReadsBothSensors(t *testing.T) {
	want := Process{Image: "a.exe", CommandLine: "a -b", ParentImage: "p.exe", User: `CORP\owner`}
	_, native := seenAs(category("process_creation"), 0, "Image", "a.exe", "CommandLine", "a -b", "ParentImage", "p.exe", "User", `CORP\owner`)
	_, audited := seenAs(category("process_creation"), 1, "NewProcessName", "a.exe", "CommandLine", "a -b", "ParentProcessName", "p.exe",
		"SubjectUserName", "DESK$", "SubjectLogonId", "0x3e7", "TargetUserName", "owner", "TargetDomainName", "CORP")
	for _, e := range []*Event{native, audited} {
		if got, ok := ProcessOf(e); !ok || got != want {
			t.Errorf("event %d: %+v, %v", e.Code, got, ok)
		}
		e.Channel = "System"
		if _, ok := ProcessOf(e); ok {
			t.Errorf("System event %d is a process", e.Code)
		}
	}
}

func TestChannelOfALogClearingIsTheClearedLog(t *testing.T) {
	for want, pair := range map[string][]string{
		"Setup":              {"Channel", "Setup"},
		"Windows PowerShell": {"Message", "The Windows PowerShell log file was cleared."},
		"absent":             {"SubjectUserName", "a"},
	} {
		view, e := seenAs(LogSource{Product: "windows", Service: "system"}, 0, pair...)
		e.Code = 104
		expectReadings(t, view, e, map[string]string{"Channel": want})
	}
}
