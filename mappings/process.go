package mappings

import "strings"

// A Process is the start of a program. Its strings live as long as the event's.
// Security 4688 has no ParentCommandLine or OriginalFileName.
type Process struct {
	Image, CommandLine             string
	ParentImage, ParentCommandLine string
	OriginalFileName, User         string
}

// ProcessOf reads a Sysmon 1 or Security 4688 event, and reports false for any other.
func ProcessOf(e *Event) (Process, bool) {
	switch {
	case e.Code == 1 && e.comesFrom(sysmonChannel, sysmonProvider):
		return Process{
			Image: e.Text("Image"), CommandLine: e.Text("CommandLine"),
			ParentImage: e.Text("ParentImage"), ParentCommandLine: e.Text("ParentCommandLine"),
			OriginalFileName: e.Text("OriginalFileName"), User: e.Text("User"),
		}, true
	case e.Code == processCreated && e.comesFrom(securityChannel, securityProvider):
		user, _ := processOwner(e).read(e)
		return Process{
			Image: e.Text("NewProcessName"), CommandLine: e.Text("CommandLine"),
			ParentImage: e.Text("ParentProcessName"), User: user,
		}, true
	}
	return Process{}, false
}

func (h *Header) comesFrom(channel, provider string) bool {
	return h.Family == Windows && strings.EqualFold(h.Channel, channel) &&
		(h.Provider == "" || strings.EqualFold(h.Provider, provider))
}
