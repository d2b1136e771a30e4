package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPeerSeesOnlyTheRulesOfAnEventsLogSource(t *testing.T) {
	dir := t.TempDir()
	rule := "title: t\nlogsource: {product: windows, category: process_creation}\ndetection:\n  s: {Image|endswith: tool.exe}\n  condition: s\n"
	if err := os.WriteFile(filepath.Join(dir, "rule.yml"), []byte(rule), 0o600); err != nil {
		t.Fatal(err)
	}
	bySource, err := loadBundles(dir)
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]int{
		`{"Channel":"Microsoft-Windows-Sysmon/Operational","EventID":1,"Image":"tool.exe"}`:                  1,
		`{"log_name":"Microsoft-Windows-Sysmon/Operational","event_id":1,"event_data":{"Image":"tool.exe"}}`: 1,
		`{"Channel":"Microsoft-Windows-Sysmon/Operational","EventID":1,"Image":"other.exe"}`:                 0,
		`{"Channel":"Microsoft-Windows-Sysmon/Operational","EventID":7,"Image":"tool.exe"}`:                  0,
	} {
		fields, err := parse([]byte(line))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := countMatches([]routedLine{{[]byte(line), bySource.route(fields)}}); got != want || err != nil {
			t.Errorf("%s: %d matches, %v; want %d", line, got, err, want)
		}
	}
}
