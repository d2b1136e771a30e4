package match_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/match"
)

var (
	processCreation = mappings.LogSource{Product: "windows", Category: "process_creation"}
	security        = mappings.LogSource{Product: "windows", Service: "security"}
)

// rule names a rule by its condition.
func rule(source mappings.LogSource, when string) *rules.Rule {
	return &rules.Rule{ID: when, Source: source, When: when}
}

func ids(all []*rules.Rule) (ids []string) {
	for _, r := range all {
		ids = append(ids, r.ID)
	}
	return ids
}

func compile(t testing.TB, all ...*rules.Rule) *match.Matcher {
	t.Helper()
	set, err := match.Compile(all)
	if err != nil {
		t.Fatal(err)
	}
	return set.NewMatcher()
}

func event(channel string, code int, pairs ...string) *mappings.Event {
	e := &mappings.Event{Header: mappings.Header{Family: mappings.Windows, Channel: channel, Code: code}}
	for pair := range slices.Chunk(pairs, 2) {
		e.Add(pair[0], pair[1])
	}
	return e
}

const sysmon = "Microsoft-Windows-Sysmon/Operational"

func TestRulesSeeOnlyTheirSourceAndKeepTheirOrder(t *testing.T) {
	all := []*rules.Rule{
		rule(processCreation, `base(process.executable) == 'cmd.exe'`),
		rule(security, `EventID == 4688`),
		rule(processCreation, `Image contains ['cmd', 'exe']`),
		rule(security, `EventID == 1`),
	}
	m := compile(t, all...)
	for _, tc := range []struct {
		name  string
		event *mappings.Event
		want  []*rules.Rule
	}{
		{"Sysmon", event(sysmon, 1, "Image", `C:\CMD.exe`), []*rules.Rule{all[0], all[2]}},
		{"two sources", event("Security", 4688, "NewProcessName", `C:\cmd.exe`), all[:3]},
		{"another channel's event 1", event("System", 1, "Image", `C:\cmd.exe`), nil},
		{"an EventID among the data", event("Security", 1108, "EventID", "1"), all[3:]},
		{"and the same header without", event("Security", 1108), nil},
	} {
		if got := m.Match(tc.event); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %q, want %q", tc.name, ids(got), ids(tc.want))
		}
	}
}

func TestRulesThatNeedALackingFieldAreBlind(t *testing.T) {
	for when, want := range map[string]string{
		`ParentCommandLine contains 'x'`:                                                      "blind",
		`Image contains 'cmd' and not ParentCommandLine contains 'x'`:                         "blind",
		`ParentCommandLine == nil`:                                                            "blind",
		`Image contains 'cmd' or ParentCommandLine contains 'x'`:                              "match",
		`not (Image contains 'other' and ParentCommandLine contains 'x')`:                     "match",
		`not (Image contains 'cmd' and ParentCommandLine contains 'x')`:                       "miss",
		`Image contains 'cmd' and not (ParentCommandLine != nil and ParentCommandLine == '')`: "match",
		`EventID == 1 and ParentCommandLine contains 'x'`:                                     "miss",
	} {
		r := rule(processCreation, when)
		m := compile(t, r)
		m.Match(event(sysmon, 1))
		if blind := m.Blind(); blind != nil {
			t.Errorf("%s: blind on Sysmon: %v", when, blind)
		}
		if matched := len(m.Match(event("Security", 4688, "NewProcessName", "cmd.exe"))) > 0; matched != (want == "match") {
			t.Errorf("%s: matched = %v, want %s", when, matched, want)
		}
		var blind []match.Blind
		if want == "blind" {
			blind = []match.Blind{{Rule: r, Channel: "Security", Code: 4688, Fields: []string{"ParentCommandLine"}}}
		}
		if diff := cmp.Diff(blind, m.Blind()); diff != "" {
			t.Errorf("%s: %s", when, diff)
		}
	}
}

type countingResolver struct{ reads int }

func (r *countingResolver) Resolve(int) (string, bool) {
	r.reads++
	return "ntdll.dll|UNKNOWN", true
}

func TestBulkyFieldIsReadOnlyWhenItDecides(t *testing.T) {
	m := compile(t, rule(security, `CallTrace contains 'unknown' and TargetImage endsWith '\lsass.exe'`))
	for target, want := range map[string]int{`C:\lsass.exe`: 1, `C:\other.exe`: 0} {
		var resolver countingResolver
		var e mappings.Event
		e.Reset(&resolver)
		e.Header = event("Security", 10).Header
		e.Add("TargetImage", target)
		e.AddDeferred("CallTrace", 0)
		if matches := len(m.Match(&e)); matches != want || resolver.reads != want {
			t.Errorf("%s: %d matches and %d reads, want %d of each", target, matches, resolver.reads, want)
		}
	}
}

func TestMatchDoesNotAllocate(t *testing.T) {
	m := compile(t, rule(processCreation, `base(Image) == 'é.exe' and CommandLine matches 'a.*b' and anyField() contains 'a long text'`))
	e := event(sysmon, 1, "Image", `C:\É.exe`, "CommandLine", "a long text, b")
	if allocations := testing.AllocsPerRun(10, func() { m.Match(e) }); allocations > 0 || len(m.Match(e)) != 1 {
		t.Errorf("%v allocations and %d matches", allocations, len(m.Match(e)))
	}
}

func TestMatchersShareASet(t *testing.T) {
	set, err := match.Compile([]*rules.Rule{rule(security, `EventID > 0 and A matches 'x+' and len(A) == 1`)})
	if err != nil {
		t.Fatal(err)
	}
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			m := set.NewMatcher()
			for code := 1; code < 6000; code++ { // more routes than a matcher keeps
				if len(m.Match(event("Security", code, "A", "x"))) != 1 {
					t.Errorf("event %d did not match", code)
					return
				}
			}
		})
	}
	workers.Wait()
}

func TestCompileReportsEveryBadRule(t *testing.T) {
	_, err := match.Compile([]*rules.Rule{rule(security, `nope(A)`), rule(mappings.LogSource{Product: "windows", Service: "securty"}, `true`)})
	for _, want := range []string{`rule "nope(A)": unknown function "nope"`, `rule "true": unknown log source`} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v lacks %q", err, want)
		}
	}
}
