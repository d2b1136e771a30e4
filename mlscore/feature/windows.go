package feature

import (
	"strings"

	"github.com/valence-siem/valence/mappings"
)

func (c *Counter) windows() {
	e := c.event
	in := func(channel string) bool { return e.Channel == channel || strings.EqualFold(e.Channel, channel) }
	switch {
	case in("Microsoft-Windows-Sysmon/Operational"):
		c.sysmon()
	case in("Security"):
		c.security()
	case e.Code == 4104 && in("Microsoft-Windows-PowerShell/Operational"):
		c.add(phrase{group: Script, text: "script %"}, e.Text("ScriptBlockText"))
	case e.Code == 7045 && in("System"):
		c.service(e.Text("ImagePath"))
	}
	c.addNumbered(phrase{Kind, "% event ", true}, max(e.Code, 0), e.Channel)
}

func (c *Counter) sysmon() {
	e := c.event
	program := func() string { return base(e.Text("Image")) }
	switch e.Code {
	case 1:
		c.process()
	case 3:
		if strings.EqualFold(e.Text("Initiated"), "true") {
			c.addNumbered(phrase{group: Connection, text: "% connects to port "}, port(e.Text("DestinationPort")), program())
		}
	case 6:
		c.add(phrase{group: Change, text: "driver %"}, base(e.Text("ImageLoaded")))
	case 7:
		c.add(phrase{group: Access, text: "% loads from %"}, program(), folder(e.Text("ImageLoaded")))
	case 8:
		c.add(phrase{group: Change, text: "% starts a thread in %"}, base(e.Text("SourceImage")), base(e.Text("TargetImage")))
	case 10:
		c.add(phrase{group: Access, text: "% opens %"}, base(e.Text("SourceImage")), base(e.Text("TargetImage")))
	case 11:
		c.add(phrase{group: Write, text: "% writes in %"}, program(), folder(e.Text("TargetFilename")))
	case 13:
		c.add(phrase{group: Write, text: "% sets a value under %"}, program(), folder(e.Text("TargetObject")))
	case 17:
		c.add(phrase{group: Write, text: "% creates pipe %"}, program(), e.Text("PipeName"))
	case 22:
		c.add(phrase{group: Connection, text: "% looks up %"}, program(), domain(e.Text("QueryName")))
	}
}

func (c *Counter) security() {
	e := c.event
	switch e.Code {
	case 4688:
		c.process()
	case 4624:
		c.add(phrase{Logon, "logon of type % by %", true}, e.Text("LogonType"), e.Text("AuthenticationPackageName"))
	case 4625:
		c.add(phrase{Logon, "failed logon of type %", true}, e.Text("LogonType"))
	case 4648:
		c.add(phrase{group: Logon, text: "% uses explicit credentials"}, base(e.Text("ProcessName")))
	case 4769:
		c.add(phrase{Logon, "service ticket with encryption %", true}, strings.TrimLeft(e.Text("TicketEncryptionType"), "0xX"))
	case 5140, 5145:
		c.add(phrase{group: Logon, text: "use of share %"}, base(e.Text("ShareName")))
	case 4697:
		c.service(e.Text("ServiceFileName"))
	case 4698:
		c.add(phrase{group: Change, text: "new task %"}, e.Text("TaskName"))
	case 4728, 4732, 4756:
		c.add(phrase{group: Change, text: "new member of group %"}, e.Text("TargetUserName"))
	case 4798, 4799:
		c.add(phrase{group: Access, text: "% lists group members"}, base(e.Text("CallerProcessName")))
	}
}

func (c *Counter) service(command string) {
	c.add(phrase{group: Change, text: "new service %"}, command)
}

// process gives Sysmon 1 and Security 4688 the same features.
func (c *Counter) process() {
	p, ok := mappings.ProcessOf(c.event)
	if !ok {
		return
	}
	program, parent := base(p.Image), base(p.ParentImage)
	c.add(phrase{group: Program, text: "program %"}, p.Image)
	if parent != "-" { // Sysmon's word for a parent that it did not see start
		c.add(phrase{group: Lineage, text: "% started by %"}, program, parent)
	}
	if isShell(program) || isShell(parent) {
		c.add(phrase{group: ShellCommand, text: "shell command % %"}, program, arguments(p.CommandLine))
	} else {
		c.add(phrase{group: Command, text: "command % %"}, program, arguments(p.CommandLine))
	}
}

func isShell(program string) bool {
	for _, shell := range [...]string{"cmd.exe", "powershell.exe", "pwsh.exe", "wscript.exe", "cscript.exe", "mshta.exe"} {
		if len(program) == len(shell) && strings.EqualFold(program, shell) {
			return true
		}
	}
	return false
}
