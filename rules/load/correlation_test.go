package load_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/correlate"
	"github.com/valence-siem/valence/rules/load"
)

// steps are the rules a, b and c, each for the processes of its own name.
func steps() (text string) {
	for _, name := range []string{"a", "b", "c"} {
		text += fmt.Sprintf("---\nname: %s\nlogsource: {product: windows, category: process_creation}\ndetection: {s: {Image: %[1]s}, condition: s}\n", name)
	}
	return text
}

func sigmaCorrelation(body string) string {
	return "id: x\ntitle: X\ncorrelation: {timespan: 1m, group-by: [User], " + body + "}\n"
}

func aggregation(condition string) string {
	return "id: x\ntitle: X\nlogsource: {product: windows, category: process_creation}\n" +
		"detection: {a: {Image: a}, b: {Image: b}, c: {Image: c}, timeframe: 1m, condition: " + condition + "}\n"
}

func ownCorrelation(body string) string {
	return "id: x\ntitle: X\nlevel: low\nlogsource: {product: windows, category: process_creation}\ncorrelate: {within: 1m, " + body + "}\n"
}

// series makes an event of each word: a letter for its Image, and then its N.
func series(words string, matches bool) rules.Sample {
	sample := rules.Sample{Matches: matches}
	for word := range strings.FieldsSeq(words) {
		fields := map[string]string{"Image": word[:1], "N": word[1:], "User": "ann", "Other": "m" + word[1:]}
		sample.Events = append(sample.Events, rules.SampleEvent{Fields: fields, After: time.Second})
	}
	return sample
}

func loadRule(t *testing.T, id string, files map[string]string) *rules.Rule {
	t.Helper()
	inFolder(t, files)
	loaded, err := load.Rules([]string{"."}, false)
	i := slices.IndexFunc(loaded.Rules, func(r *rules.Rule) bool { return r.ID == id })
	if err != nil || i < 0 {
		t.Fatalf("%v: skipped %v, error %v", files, loaded.Skipped, err)
	}
	return loaded.Rules[i]
}

func TestEveryFormOfCorrelationFiresAndJustFailsTo(t *testing.T) {
	const chain = "---\nname: many\ncorrelation: {type: event_count, rules: a, group-by: User, timespan: 1m, condition: {gte: 2}}\n"
	for _, tc := range []struct{ rule, fires, fails string }{
		{sigmaCorrelation("type: event_count, rules: [a, b], condition: {gt: 2}"), "a b a", "a b c"},
		{sigmaCorrelation("type: value_count, rules: [a], condition: {field: N, gte: 2}"), "a1 a2", "a1 a1"},
		{sigmaCorrelation("type: value_sum, rules: [a], condition: {field: N, gt: 5}"), "a3 a3", "a3 a2"},
		{sigmaCorrelation("type: value_avg, rules: [a], condition: {field: N, gt: 5}"), "a4 a7", "a4 a6"},
		{sigmaCorrelation("type: value_median, rules: [a], condition: {field: N, gt: 5}"), "a1 a9 a9", "a1 a1 a9"},
		{sigmaCorrelation("type: value_percentile, rules: [a], condition: {field: N, percentile: 100, gt: 5}"), "a1 a1 a9", "a1 a1 a5"},
		{sigmaCorrelation("type: value_percentile, rules: [a], condition: {field: N, lte: 25}"), "a1 a1 a1 a2", "a1 a1 a2"},
		{sigmaCorrelation("type: temporal, rules: [a, b]"), "b a", "b c"},
		{sigmaCorrelation("type: temporal, rules: [a, b, c], condition: {gte: 2}"), "c a", "c c"},
		{sigmaCorrelation("type: temporal_ordered, rules: [a, b]"), "a b", "b a"},
		{sigmaCorrelation("type: temporal_ordered, rules: [many, b]") + chain, "a a b", "a b a"},
		{sigmaCorrelation("type: temporal, condition: a and not b"), "a c", "a b"},
		{sigmaCorrelation("type: temporal, rules: [a, b, c], condition: a and (b or c)"), "c a", "b c"},
		{sigmaCorrelation("type: temporal, condition: a or b and c"), "a", "b"},
		{"id: x\ntitle: X\ncorrelation: {type: temporal, condition: a and (b or c), timespan: 1m, group-by: k, aliases: {k: {a: N, b: Other, c: N}}}", "am1 b1", "a1 b1"},
		{aggregation("a | count() by User > 2"), "a a a", "a a b"},
		{aggregation("a or b | count(N) >= 2"), "a1 b2", "a1 b1"},
		{aggregation("a | max(N) by User > 5"), "a1 a6", "a1 a5"},
		{aggregation("a | near b and not c"), "b a", "b a c"},
		{aggregation("[a | count() by User > 1, b | count(N) > 1]"), "b1 b2", "a b1 b1"},
		{ownCorrelation("type: count, condition: 2") + "when: Image == 'a'", "a a", "a b"},
		{ownCorrelation("type: distinct, field: N, by: [entity, User], steps: a, condition: {gt: 1}"), "a1 a2", "a1 a1"},
		{ownCorrelation(`type: ordered, steps: [a, {name: next, when: "Image == 'z'"}]`), "a z", "z a"},
		{ownCorrelation("type: all, by: k, steps: [{rule: a, aliases: {k: N}}, {rule: b, aliases: {k: Other}}]"), "b1 am1", "b1 a1"},
	} {
		rule := loadRule(t, "x", map[string]string{"x.yml": tc.rule, "steps.yml": steps()})
		rule.Samples = []rules.Sample{series(tc.fires, true), series(tc.fails, false)}
		if err := correlate.CheckSamples(rule); err != nil {
			t.Errorf("%s\n%v", tc.rule, err)
		}
	}
}

func TestBadCorrelationsSayWhy(t *testing.T) {
	for rule, want := range map[string]string{
		sigmaCorrelation("type: temporal, rules: [a, gone]"):                                  `x.yml:3:74: rule "x": no rule has the id or name "gone"`,
		sigmaCorrelation("type: event_cont, rules: [a]"):                                      "event_count",
		sigmaCorrelation("type: temporal, rules: [a], groupby: N"):                            `unknown key "groupby"`,
		sigmaCorrelation("type: temporal, condition: a or not b"):                             "no event at all",
		sigmaCorrelation("type: temporal, rules: [a], aliases: {k: {b: N}}"):                  "not among",
		sigmaCorrelation("type: temporal, condition: a" + strings.Repeat(" and (b or c)", 9)): "multiplied out",
		aggregation("a | tally() > 1"):                                                        "not a Sigma aggregation",
		ownCorrelation("type: count, condition: 2"):                                           "has no when",
		ownCorrelation("type: count, steps: a, condition: {gte: many}"):                       "not a number",
		ownCorrelation("type: percentile, steps: a"):                                          "go together",
	} {
		inFolder(t, map[string]string{"x.yml": rule, "steps.yml": steps()})
		if _, err := load.Rules([]string{"."}, false); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngot %v, want %s", rule, err, want)
		}
	}
}

func TestStepsAreSilentUnlessGeneratedOrBuiltIn(t *testing.T) {
	inFolder(t, map[string]string{
		"x.yml": sigmaCorrelation("type: temporal, rules: [a, b, hive-export]") + steps(),
		"y.yml": "title: Y\ngenerate: true\ncorrelation: {type: temporal, rules: [b, c], timespan: 1m}",
	})
	loaded, err := load.Rules([]string{"."}, true)
	var silent []string
	for _, rule := range loaded.Rules {
		if rule.Silent && (rule.Ruleset == "sigma" || rule.ID == "hive-export") {
			silent = append(silent, rule.Title)
		}
	}
	if err != nil || !slices.Equal(silent, []string{"a"}) {
		t.Errorf("silent: %v; error %v", silent, err)
	}
}

func TestCorrelationOfASkippedRuleIsSkipped(t *testing.T) {
	inFolder(t, map[string]string{
		"a.yml": "title: Y\ncorrelation: {type: temporal, rules: [x], timespan: 1m}",
		"x.yml": sigmaCorrelation("type: temporal, rules: [far]") + "---\n" + sigma("far", "linux"),
	})
	if loaded, err := load.Rules([]string{"."}, false); err != nil || len(loaded.Rules) != 0 || len(loaded.Skipped) != 3 {
		t.Errorf("loaded %v, skipped %v, error %v", describe(loaded.Rules), loaded.Skipped, err)
	}
}
