package ecs

// A gap is a native field that a pipeline may leave no exact trace of.
type gap struct {
	group
	fields []string
	// fill gives the nearest value, if there is one, and whether rules can rely on it.
	fill func(doc Source) (value string, sound bool)
}

var gaps = []gap{
	{group{channel: sysmon, codes: []int{1}}, []string{"CommandLine"}, fromArguments("process.args")},
	{group{channel: sysmon, codes: []int{1}}, []string{"ParentCommandLine"}, fromArguments("process.parent.args")},
	{group{channel: sysmon, codes: []int{13}}, []string{"Details"}, dropped},
	{group{channel: sysmon, codes: []int{22}}, []string{"QueryStatus"}, dropped},
	{group{channel: sysmon, codes: []int{25}}, []string{"Type"}, func(doc Source) (string, bool) { return doc.Text("message") }},
	{group{channel: sysmon, codes: []int{3}}, []string{"SourcePortName", "DestinationPortName"}, dropped}, // either may be network.protocol

	{group{channel: sysmon, codes: []int{1, 7}}, []string{"Company", "Description", "Product", "FileVersion"}, blank},
	{group{channel: sysmon, codes: []int{1}}, []string{"ParentImage"}, blank},
	{group{channel: sysmon, codes: []int{3}}, []string{"SourceHostname", "DestinationHostname"}, blank},
	{group{channel: sysmon, codes: []int{6, 7}}, []string{"Signature"}, blank},
	{group{channel: sysmon, codes: []int{8}}, []string{"StartModule", "StartFunction"}, blank},
	{group{channel: sysmon, codes: []int{22}}, []string{"QueryResults"}, blank},

	{group{channel: powerShell, codes: []int{4103}}, []string{"Payload", "ContextInfo"}, dropped},
	{group{channel: powerShellCore, codes: []int{4103}}, []string{"Payload", "ContextInfo"}, dropped},
	{group{channel: classicPowerShell}, []string{"Data"}, dropped},
	{group{channel: "conn"}, []string{"orig_bytes", "resp_bytes", "tunnel_parents"}, dropped},
}

func dropped(Source) (string, bool) { return "", false }

// blank is for fields that Sysmon always writes: its pipeline deletes those that are "-".
func blank(Source) (string, bool) { return "-", true }

// fromArguments is for early Winlogbeat 7, which kept a command line only in pieces.
func fromArguments(name string) func(Source) (string, bool) {
	return func(doc Source) (string, bool) {
		if line, ok := undoArguments(doc, name); ok {
			return line, false
		}
		return blank(doc)
	}
}
