package correlate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/correlate"
	"github.com/valence-siem/valence/rules/load"
)

// ruleText is a rule on the Security log. Without steps, it reads event 1.
func ruleText(id, correlation string) string {
	text := "id: " + id + "\ntitle: T\nlevel: low\nlogsource: {product: windows, service: security}\ncorrelate: {" + correlation + "}\n"
	if !strings.Contains(correlation, "steps:") {
		text += "when: EventID == 1\n"
	}
	return text
}

func loadRules(t testing.TB, files ...string) []*rules.Rule {
	t.Helper()
	dir := t.TempDir()
	for i, text := range files {
		if err := os.WriteFile(filepath.Join(dir, string(rune('a'+i))+".yml"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	loaded, err := load.Rules([]string{dir}, false)
	if err != nil {
		t.Fatal(err)
	}
	return loaded.Rules
}

func compile(t testing.TB, files ...string) *correlate.Set {
	t.Helper()
	set, err := correlate.Compile(loadRules(t, files...))
	if err != nil {
		t.Fatal(err)
	}
	return set
}

var origin = time.Date(2026, 3, 2, 10, 0, 20, 0, time.UTC)

// events reads "0s; 5s #2 N=7 @ws2": each has a time, and perhaps an event ID, fields and a host.
func events(script string) (all []*mappings.Event) {
	for line := range strings.SplitSeq(script, ";") {
		words := strings.Fields(line)
		after, _ := time.ParseDuration(words[0])
		e := &mappings.Event{Header: mappings.Header{Family: mappings.Windows, Channel: "Security", Host: "ws1", Code: 1, Time: origin.Add(after)}}
		for _, word := range words[1:] {
			switch name, value, _ := strings.Cut(word, "="); word[0] {
			case '#':
				e.Code = int(word[1] - '0')
			case '@':
				e.Host = word[1:]
			default:
				e.Add(name, value)
			}
		}
		all = append(all, e)
	}
	return all
}
