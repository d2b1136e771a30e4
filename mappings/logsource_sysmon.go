package mappings

import (
	"slices"
	"strings"
	"sync"
)

const (
	actorFields   = "ProcessGuid ProcessId Image User "
	versionFields = "FileVersion Description Product Company OriginalFileName "
	pairFields    = "SourceProcessGuid SourceProcessId SourceImage SourceUser TargetProcessGuid TargetProcessId TargetImage TargetUser "
	keyFields     = actorFields + "EventType TargetObject "
	removalFields = actorFields + "TargetFilename Hashes IsExecutable "

	// agentFields are named by Sigma rules, and supplied only by endpoint agents.
	agentFields = `GrandParentImage GrandparentCommandLine SourceCommandLine SourceParentProcessId SourceParentImage
		SourceParentCommandLine TargetCommandLine TargetParentProcessId TargetParentImage TargetParentCommandLine
		IsInitialThread RemoteCreation MagicHeader CallTraceExtended`
)

// sysmonEvents gives each category's event IDs and fields, as of Sysmon 15.
var sysmonEvents = []struct {
	category string
	codes    []int
	fields   string
}{
	{"process_creation", []int{1}, actorFields + versionFields + `CommandLine CurrentDirectory LogonGuid LogonId TerminalSessionId
		IntegrityLevel Hashes ParentProcessGuid ParentProcessId ParentImage ParentCommandLine ParentUser`},
	{"file_change", []int{2}, actorFields + "TargetFilename CreationUtcTime PreviousCreationUtcTime"},
	{"network_connection", []int{3}, actorFields + `Protocol Initiated SourceIsIpv6 SourceIp SourceHostname SourcePort SourcePortName
		DestinationIsIpv6 DestinationIp DestinationHostname DestinationPort DestinationPortName`},
	{"sysmon_status", []int{4, 16}, "State Version SchemaVersion Configuration ConfigurationFileHash"},
	{"process_termination", []int{5}, actorFields},
	{"driver_load", []int{6}, "ImageLoaded Hashes Signed Signature SignatureStatus"},
	{"image_load", []int{7}, actorFields + versionFields + "ImageLoaded Hashes Signed Signature SignatureStatus"},
	{"create_remote_thread", []int{8}, pairFields + "NewThreadId StartAddress StartModule StartFunction"},
	{"raw_access_thread", []int{9}, actorFields + "Device"},
	{"process_access", []int{10}, pairFields + "SourceThreadId GrantedAccess CallTrace"},
	{"file_event", []int{11}, actorFields + "TargetFilename CreationUtcTime"},
	{"registry_event", []int{13, 12, 14}, keyFields + "Details NewName"},
	{"registry_add", []int{12}, keyFields},
	{"registry_delete", []int{12}, keyFields},
	{"registry_set", []int{13}, keyFields + "Details"},
	{"registry_rename", []int{14}, keyFields + "NewName"},
	{"create_stream_hash", []int{15}, actorFields + "TargetFilename CreationUtcTime Hash Contents"},
	{"pipe_created", []int{17, 18}, actorFields + "EventType PipeName"},
	{"wmi_event", []int{19, 20, 21}, "EventType Operation User EventNamespace Name Query Type Destination Consumer Filter"},
	{"dns_query", []int{22}, actorFields + "QueryName QueryStatus QueryResults"},
	{"file_delete", []int{23}, removalFields + "Archived"},
	{"clipboard_capture", []int{24}, actorFields + "Session ClientInfo Hashes Archived"},
	{"process_tampering", []int{25}, actorFields + "Type"},
	{"file_delete_detected", []int{26}, removalFields},
	{"file_block_executable", []int{27}, actorFields + "TargetFilename Hashes"},
	{"file_block_shredding", []int{28}, removalFields},
	{"file_executable_detected", []int{29}, actorFields + "TargetFilename Hashes"},
	{"sysmon_error", []int{255}, "ID Description"},
}

var hashNames = []string{"md5", "sha1", "sha256", "imphash"}

// sensorFields are all the fields that rules for the Sysmon categories draw on.
var sensorFields = sync.OnceValue(func() []string {
	fields := append(strings.Fields(agentFields), hashNames...)
	for _, event := range sysmonEvents {
		fields = append(fields, strings.Fields(event.fields)...)
	}
	slices.Sort(fields)
	return slices.Compact(fields)
})

func sysmonCategories() []View {
	var views []View
	hashes := hashReaders()
	for _, event := range sysmonEvents {
		v := View{
			Source:     LogSource{Category: event.category, Service: "sysmon"},
			providers:  []string{sysmonProvider},
			codes:      event.codes,
			native:     strings.Fields(event.fields),
			translated: readers{},
		}
		if strings.Contains(event.fields, " Hash") {
			v.translated = hashes
		}
		// Event 12 is both the creation and the deletion of a key.
		deletes := oneOf(named("EventType"), "DeleteKey", "DeleteValue")
		switch event.category {
		case "registry_add":
			v.admits = func(e *Event) bool { return !deletes(e) }
		case "registry_delete":
			v.admits = deletes
		}
		views = append(views, v)
	}
	return views
}

// hashReaders serves rules that name one digest. Event 15 calls the list Hash.
func hashReaders() readers {
	list := either(named("Hashes"), named("Hash"))
	r := readers{"hashes": list}
	for _, name := range hashNames {
		r[name] = converted(list, setting(name, ","))
	}
	return r
}
