package mappings

import "testing"

func TestFieldsOfASource(t *testing.T) {
	for _, tc := range []struct {
		source     LogSource
		has, lacks string
		complete   bool
	}{
		{LogSource{"windows", "process_creation", ""}, "sha256", "TargetImage", true},
		{LogSource{"windows", "ps_script", ""}, "ScriptBlockText", "Payload", true},
		{LogSource{"windows", "", "security"}, "TicketOptions", "Image", false},
		{LogSource{"zeek", "", "dns"}, "id.orig_h", "EventID", true},
		{LogSource{"", "proxy", ""}, "c-uri", "query", true},
		{LogSource{"zeek", "", "redis"}, "uid", "query", false},
	} {
		names, complete := tc.source.Fields()
		if !containsFold(names, tc.has) || containsFold(names, tc.lacks) || complete != tc.complete {
			t.Errorf("%v: fields %v, complete %v", tc.source, names, complete)
		}
	}
}
