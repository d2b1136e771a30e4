package load_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/correlate"
	"github.com/valence-siem/valence/rules/load"
	"github.com/valence-siem/valence/rules/match"
)

func exception(ids, when string) string {
	return "exceptions:\n- {rules: " + ids + ", when: \"" + when + "\", reason: Backups, expires: 2030-06-30}\n"
}

func filter(source, ids, condition string) string {
	return "title: F\nlogsource: " + source + "\nfilter: {rules: " + ids + ", s: {User: ann}, condition: " + condition + "}\n"
}

func matchesAt(t *testing.T, rule *rules.Rule, date string, fields map[string]string) bool {
	t.Helper()
	set, err := match.Compile([]*rules.Rule{rule})
	if err != nil {
		t.Fatal(err)
	}
	e, err := match.SampleEvent(rule.Source, rules.Sample{Fields: fields})
	if err != nil {
		t.Fatal(err)
	}
	if e.Time, err = time.Parse(time.DateTime, date); err != nil {
		t.Fatal(err)
	}
	return len(set.NewMatcher().Match(e)) > 0
}

func TestExceptionsAndFiltersExcuseOnlyWhatTheyName(t *testing.T) {
	const before, after = "2030-06-29 23:59:59", "2030-06-30 00:00:00"
	for _, tc := range []struct {
		text, date, user string
		matches          bool
	}{
		{exception("r", "User in $backup"), before, "ann", false},
		{exception("r", "User in $backup"), before, "bob", true},
		{exception("r", "User in $backup"), after, "ann", true},
		{exception("any", "true"), before, "bob", false},
		{exception("[a, b]", "true"), before, "ann", true},
		{filter("{product: windows}", "[r]", "not s"), after, "ann", false},
		{filter("{product: windows}", "[r]", "not s"), after, "bob", true},
		{filter("{category: process_creation, product: windows}", "any", "s"), after, "ann", false},
		{filter("{category: process_creation, product: windows}", "any", "s"), after, "bob", true},
		{filter("{product: windows, service: security}", "[r]", "not s"), after, "ann", true},
	} {
		rule := loadRule(t, "r", map[string]string{"e.yml": tc.text, "r.yml": sigma("r", "windows") + steps(), "z.yml": "lists: {backup: ann}"})
		if got := matchesAt(t, rule, tc.date, map[string]string{"Image": "a", "User": tc.user}); got != tc.matches {
			t.Errorf("%s%s on %s: matched = %v", tc.text, tc.user, tc.date, got)
		}
	}
}

func TestExceptionThatCannotBeCheckedExcusesNothing(t *testing.T) {
	for _, when := range []string{"ParentCommandLine contains 'x'", "ParentCommandLine != 'x'"} {
		rule := loadRule(t, "r", map[string]string{"e.yml": exception("r", when), "r.yml": sigma("r", "windows")})
		if !matchesAt(t, rule, "2030-01-01 00:00:00", map[string]string{"EventID": "4688", "NewProcessName": "a"}) {
			t.Errorf("%s hides event 4688", when)
		}
	}
}

func TestFilterOnACorrelationKeepsEventsFromItAlone(t *testing.T) {
	rule := loadRule(t, "x", map[string]string{
		"x.yml": sigmaCorrelation("type: event_count, rules: [a], condition: {gte: 2}") + steps(),
		"f.yml": "title: F\nlogsource: {product: windows}\nfilter: {rules: x, s: {N: 1}, condition: not s}",
	})
	rule.Samples = []rules.Sample{series("a2 a3", true), series("a1 a2", false)}
	if err := correlate.CheckSamples(rule); err != nil {
		t.Error(err)
	}
	loaded, err := load.Rules([]string{"."}, false)
	for _, other := range loaded.Rules {
		if err != nil || other.ID != "x" && other.Exceptions != nil {
			t.Errorf("%s has exceptions %v; error %v", other.Title, other.Exceptions, err)
		}
	}
}

func TestExceptionsReachBuiltInRulesAndReportTheirExpiry(t *testing.T) {
	inFolder(t, map[string]string{
		"e.yml":        exception("hive-export", "User in $shells") + "lists: {shells: {file: in/users.csv, column: user}}",
		"in/users.csv": "user\nann\n",
	})
	loaded, err := load.Rules([]string{"."}, true)
	if want := []string{"e.yml", filepath.Join("in", "users.csv")}; err != nil || !slices.Equal(loaded.Files, want) {
		t.Fatalf("read %v, error %v", loaded.Files, err)
	}
	for _, rule := range loaded.Rules {
		fields := map[string]string{"CommandLine": `reg save hklm\sam s`, "User": "ann"}
		if rule.ID == "hive-export" && matchesAt(t, rule, "2030-01-01 00:00:00", fields) {
			t.Error("the exception did not apply")
		}
		if rule.ID == "hive-export" || rule.ID == "anonymiser-started" { // the second uses the pack's own $shells
			if err := match.CheckSamples(rule); err != nil {
				t.Error(err)
			}
		}
	}
	expiry := time.Date(2030, 6, 30, 0, 0, 0, 0, time.UTC)
	if early, late := loaded.Expired(expiry.Add(-1)), loaded.Expired(expiry); early != nil || !strings.Contains(fmt.Sprint(late), `e.yml:2:3: the exception "Backups" expired on 2030-06-30`) {
		t.Errorf("expired %v, and then %v", early, late)
	}
}

func TestBadDefinitionsSayWhy(t *testing.T) {
	for text, want := range map[string]string{
		exception("gone", "true"):                                              `no rule has the id or name "gone"`,
		exception("[]", "true"):                                                "has no rules",
		exception("r", "User in $gone"):                                        "$gone is not defined",
		strings.Replace(exception("r", "true"), "Backups", "''", 1):            "has no reason",
		strings.Replace(exception("r", "true"), "2030-06-30", "01/02/2030", 1): "year first",
		"lists: {a: {file: gone.txt}}":                                         "e.yml:1:19: gone.txt: ",
		"lists: {a: [x, '']}":                                                  "empty item",
		"lists: {a: x}\nconditions: {A: F == 1}":                               "e.yml:2:14: $a is defined twice",
		"conditions: {a: lower(F) == 'x'}":                                     `e.yml:1:17: unknown function "lower"`,
		"lists: {a: x}\nexception: []":                                         `unknown key "exception"`,
	} {
		inFolder(t, map[string]string{"e.yml": text, "r.yml": sigma("r", "windows")})
		if _, err := load.Rules([]string{"."}, false); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngot %v, want %s", text, err, want)
		}
	}
}
