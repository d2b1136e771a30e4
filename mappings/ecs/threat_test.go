package ecs

import (
	"strings"
	"testing"
)

func TestSetThreatKeepsOrderAndListsParentsOnce(t *testing.T) {
	var d Document
	d.SetThreat([]string{"T9999"}, nil)
	if got := string(d.AppendJSON(nil)); got != "{}" {
		t.Errorf("an unknown technique gave %s", got)
	}
	d.SetThreat([]string{"T1059.001", "t1003", "T1059.003", "T1003.001"}, []string{"execution", "credential-access", "execution"})
	got := string(d.AppendJSON(nil))
	for _, want := range []string{
		`"framework":"MITRE ATT&CK"`,
		`"tactic":{"id":["TA0002","TA0006"],"name":["Execution","Credential Access"]`,
		`"technique":{"id":["T1059","T1003"]`,
		`"subtechnique":{"id":["T1059.001","T1059.003","T1003.001"],"name":["PowerShell",`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}
