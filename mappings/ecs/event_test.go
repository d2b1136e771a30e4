package ecs

import (
	"strings"
	"testing"
	"time"

	"github.com/valence-siem/valence/mappings"
)

func sysmonHeader(code int) mappings.Header {
	return mappings.Header{Family: mappings.Windows, Channel: sysmon, Code: code}
}

func event(h mappings.Header, pairs ...string) *mappings.Event {
	e := &mappings.Event{Header: h}
	for i := 0; i < len(pairs); i += 2 {
		e.Add(pairs[i], pairs[i+1])
	}
	return e
}

func render(e *mappings.Event) string {
	var d Document
	d.SetEvent(e)
	return string(d.AppendJSON(nil))
}

func processEvent() *mappings.Event {
	h := sysmonHeader(1)
	h.Time, h.Host, h.Provider, h.RecordID, h.Path = time.Unix(1700000000, 0), "WS1.Corp", "Microsoft-Windows-Sysmon", 7, "a.json"
	return event(h, "Image", `C:\a.exe`, "ProcessId", "12", "User", `CORP\ann`, "Hashes", "SHA1=AB,MD5=CD", "IntegrityLevel", "High")
}

func TestSetEventWritesHeaderECSFieldsAndTheRest(t *testing.T) {
	want := `{"@timestamp":"2023-11-14T22:13:20Z","host":{"name":"ws1.corp"},"event":{"code":"1","provider":"Microsoft-Windows-Sysmon"},` +
		`"winlog":{"channel":"Microsoft-Windows-Sysmon/Operational","computer_name":"WS1.Corp","record_id":"7",` +
		`"event_data":{"Image":"C:\\a.exe","ProcessId":"12","User":"CORP\\ann","Hashes":"SHA1=AB,MD5=CD","IntegrityLevel":"High"}},"log":{"file":{"path":"a.json"}},` +
		`"process":{"executable":"C:\\a.exe","name":"a.exe","pid":12,"hash":{"md5":"cd","sha1":"ab"}},"user":{"name":"ann","domain":"CORP"},"agent":{"type":"valence"}}`
	if got := render(processEvent()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSetEventKeepsWhatATypedFieldCannotHold(t *testing.T) {
	windows := func(channel string, code int) mappings.Header {
		return mappings.Header{Family: mappings.Windows, Channel: channel, Code: code}
	}
	zeek := func(log string) mappings.Header { return mappings.Header{Family: mappings.Zeek, Channel: log} }
	for _, tc := range []struct {
		name   string
		event  *mappings.Event
		ending string
	}{
		{"no address", event(windows("Security", 4624), "IpAddress", "-", "IpPort", "x"), `"event_data":{"IpAddress":"-","IpPort":"x"}}}`},
		{"zone", event(windows("security", 4624), "IpAddress", "fe80::1%12"), `{"IpAddress":"fe80::1%12"}},"source":{"ip":"fe80::1"}}`},
		{"mapped", event(windows("Security", 4768), "IpAddress", "::ffff:10.0.0.1"), `"source":{"ip":"10.0.0.1"}}`},
		{"hex", event(windows("Security", 4688), "ProcessId", "0x1F"), `{"ProcessId":"0x1F"}},"process":{"parent":{"pid":31}}}`},
		{"other log", event(windows("Application", 1), "Image", "a"), `"event_data":{"Image":"a"}}}`},
		{"other case", event(sysmonHeader(10), "SourceProcessGUID", "g"), `"g"}},"process":{"entity_id":"g"}}`},
		{"repeats and dots", event(sysmonHeader(4), "a", "1", "a.b", "2", "a", "3"), `"event_data":{"a":["1","3"],"a.b":"2"}}}`},
		{"direction", event(sysmonHeader(3), "Initiated", "false"), `"network":{"direction":"ingress"}}`},
		{"conn", event(zeek("conn"), "id.orig_h", "10.0.0.1", "duration", "1.5"),
			`"event":{"dataset":"zeek.conn","duration":1500000000},"source":{"ip":"10.0.0.1"},"zeek":{"conn":{"id.orig_h":"10.0.0.1","duration":"1.5"}}}`},
		{"endless", event(zeek("conn"), "duration", "1e99"), `"zeek.conn"},"zeek":{"conn":{"duration":"1e99"}}}`},
		{"odd log", event(zeek("session_id"), "uid", "C1", "k", "v"), `"zeek":{"session_id":"C1","unknown":{"uid":"C1","k":"v"}}}`},
	} {
		if got := strings.Replace(render(tc.event), `,"agent":{"type":"valence"}`, "", 1); !strings.HasSuffix(got, tc.ending) {
			t.Errorf("%s: %s does not end in %s", tc.name, got, tc.ending)
		}
	}
}

func BenchmarkSetEvent(b *testing.B) {
	e := processEvent()
	var d Document
	var line []byte
	b.ReportAllocs()
	for b.Loop() {
		d.Reset()
		d.SetEvent(e)
		line = d.AppendJSON(line[:0])
	}
}
