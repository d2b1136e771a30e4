package jsonlog

import (
	"cmp"
	"strings"

	"github.com/valence-siem/valence/processor/decode/stamp"
)

// readSentinel reads a row of Microsoft Sentinel's SecurityEvent, WindowsEvent or Event table.
func (r *record) readSentinel() error {
	by := &r.byRole
	if !r.has(keyEventID) && !r.has(keyChannel) {
		return errUnknownShape
	}
	err := r.setHeader(system{
		code: by[keyEventID], channel: cmp.Or(by[keyChannel], r.get("EventLog")), host: by[keyComputer],
		provider: cmp.Or(r.get("EventSourceName"), r.get("Provider"), r.get("Source")), recordID: r.get("EventRecordId"),
	})
	if err != nil {
		return err
	}
	if r.event.Channel == "" && r.text(r.get("Type")) == "SecurityEvent" {
		r.event.Channel = "Security"
	}
	if data := cmp.Or(by[keyEventData], r.get("EventData_string"), r.get("EventData_dynamic")); data != nil {
		if err := r.addEventData(data); err != nil {
			return err
		}
	}
	r.addSentinelColumns()
	r.respellSentinel()
	return r.setTime(clock{value: by[keyTimeCreated]}, clock{value: by[keyTimeGenerated]})
}

// addSentinelColumns adds the data that Sentinel lifted into columns. An export
// has every column of the table, so an empty one is no field.
func (r *record) addSentinelColumns() {
	fromData := r.event
	for i := range r.own {
		m := r.members[i]
		name := m.key
		for _, suffix := range []string{"_string", "_dynamic", "_int", "_long"} { // a union adds these
			name = strings.TrimSuffix(name, suffix)
		}
		if name == "RenderedDescription" {
			name = "Message"
		}
		if r.isSentinelColumn(name) || r.text(m.value) == "" {
			continue
		}
		if _, repeated := fromData.Get(name); !repeated {
			r.add(name, m.value)
		}
	}
}

// isSentinelColumn knows the columns that Sentinel adds or derives.
func (r *record) isSentinelColumn(name string) bool {
	switch name {
	case "TenantId", "SourceSystem", "TimeGenerated", "TimeCollected", "TimeCreated", "timestamp", "Computer", "MG",
		"ManagementGroupName", "Type", "SourceComputerId", "EventOriginId", "EventID", "EventRecordId", "Channel",
		"EventLog", "EventSourceName", "Provider", "Source", "Task", "Level", "Opcode", "Keywords", "EventLevel",
		"EventLevelName", "EventCategory", "EventData", "ParameterXml", "Activity", "Account", "AccountType",
		"SubjectAccount", "TargetAccount", "LogonTypeName", "Process", "Correlation", "SystemProcessId",
		"SystemThreadId", "SystemUserId":
		return true
	case "UserName":
		return r.get("EventLog") != nil
	}
	return strings.HasPrefix(name, "_") || strings.HasSuffix(name, "CustomEntity")
}

// respellSentinel gives GUIDs their braces back, and Sysmon's times their own form.
func (r *record) respellSentinel() {
	const guidLength = 36
	arena := &r.arena
	arena.Reset()
	for i := r.own; i < len(r.members); i++ {
		m := &r.members[i]
		switch {
		case strings.HasSuffix(m.key, "UtcTime"):
			if t, ok := stamp.ISO(r.text(m.value), nil); ok {
				m.value = arena.NewString(t.Format("2006-01-02 15:04:05.000"))
			}
		case strings.HasSuffix(m.key, "Guid") || strings.HasSuffix(m.key, "GUID"):
			if text := r.text(m.value); len(text) == guidLength {
				m.value = arena.NewString("{" + text + "}")
			}
		}
	}
}
