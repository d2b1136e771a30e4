package mappings

import (
	"maps"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type countingResolver struct{ calls int }

func (r *countingResolver) Resolve(ref int) (string, bool) {
	r.calls++
	return "deferred", ref != 0
}

func sampleEvent(resolver Resolver) *Event {
	var e Event
	e.Reset(resolver)
	e.Header = Header{Family: Windows, Channel: "System", Code: 104, Host: "ws1"}
	e.Add("ProcessID", "4")
	e.Add("ProcessId", "8")
	e.Add("Channel", "Security")
	e.Add("Empty", "")
	e.AddDeferred("Null", 0)
	e.AddDeferred("Message", 1)
	return &e
}

func TestGetPrefersExactNameThenOtherCaseThenHeader(t *testing.T) {
	e := sampleEvent(&countingResolver{})
	for _, tc := range []struct {
		name, want string
		present    bool
	}{
		{"ProcessId", "8", true},
		{"processid", "4", true},
		{"Channel", "Security", true},
		{"EventID", "104", true},
		{"Empty", "", true},
		{"Provider_Name", "", false},
		{"Absent", "", false},
	} {
		if got, present := e.Get(tc.name); got != tc.want || present != tc.present {
			t.Errorf("Get(%q) = %q, %v; want %q, %v", tc.name, got, present, tc.want, tc.present)
		}
	}
}

func TestDeferredValueIsResolvedOnceAndOnlyWhenRead(t *testing.T) {
	resolver := &countingResolver{}
	e := sampleEvent(resolver)
	e.Get("ProcessId")
	e.Get("Message")
	if got := e.Text("Message"); got != "deferred" || resolver.calls != 1 {
		t.Errorf("Message = %q after %d calls, want one call", got, resolver.calls)
	}
	if _, present := e.Get("Null"); present {
		t.Error("a null field is present")
	}
}

func TestSnapshotOutlivesItsEvent(t *testing.T) {
	e := sampleEvent(&countingResolver{})
	want := maps.Collect(e.Fields())
	snapshot := e.Snapshot()
	e.Reset(nil)
	e.Add("Other", "event")
	if diff := cmp.Diff(want, maps.Collect(snapshot.Event().Fields())); diff != "" {
		t.Error(diff)
	}
}
