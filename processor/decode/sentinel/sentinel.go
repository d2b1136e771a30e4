// Package sentinel knows what Microsoft Sentinel adds to a Windows event and
// changes in it, for the readers of its JSON and CSV exports.
package sentinel

import (
	"strings"
	"sync"

	"github.com/valence-siem/valence/processor/decode/stamp"
)

var ownColumns = sync.OnceValue(func() []string {
	return strings.Fields(`TenantId SourceSystem TimeGenerated TimeCollected TimeCreated TimeCreatedUtc timestamp Computer MG
		ManagementGroupName Type SourceComputerId EventOriginId EventID EventRecordId Channel EventLog EventSourceName
		Provider Source Task Level Opcode Keywords EventLevel EventLevelName EventCategory EventData ParameterXml
		Activity Account AccountType SubjectAccount TargetAccount LogonTypeName Process Correlation SystemProcessId
		SystemThreadId SystemUserId`)
})

// Field gives the native field that a column holds, or nothing for a column that
// Sentinel adds or derives. The Event table is the one with an EventLog column.
func Field(column string, eventTable bool) string {
	for _, suffix := range [...]string{"_string", "_dynamic", "_int", "_long"} { // a union adds these
		column = strings.TrimSuffix(column, suffix)
	}
	if column == "RenderedDescription" {
		return "Message"
	}
	for _, name := range ownColumns() {
		if len(name) == len(column) && strings.EqualFold(name, column) {
			return ""
		}
	}
	if column == "UserName" && eventTable || strings.HasPrefix(column, "_") || strings.HasSuffix(column, "CustomEntity") {
		return ""
	}
	return column
}

// Changes reports whether Sentinel spells a field's values in its own way.
func Changes(field string) bool {
	return strings.HasSuffix(field, "UtcTime") || strings.HasSuffix(field, "Guid") || strings.HasSuffix(field, "GUID")
}

// Respell gives a GUID its braces back, and Sysmon's times their own form.
func Respell(field, value string) string {
	const guidLength = 36
	if strings.HasSuffix(field, "UtcTime") {
		if t, ok := stamp.ISO(value, nil); ok {
			return t.Format("2006-01-02 15:04:05.000")
		}
	} else if len(value) == guidLength && Changes(field) {
		return "{" + value + "}"
	}
	return value
}
