package match_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/decode/format"
	"github.com/valence-siem/valence/processor/decode/jsonlog"
	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/lang"
)

// spell writes text inside a JSON string, now and then in one of the other ways that mean the same.
func (g *generator) spell(text string) string {
	var b strings.Builder
	for _, c := range text {
		switch odd := g.IntN(25) == 0; {
		case odd && c == 'k':
			b.WriteString(g.pick("\u212a", `\u212a`, "K"))
		case odd && c == 's':
			b.WriteString(g.pick("ſ", `\u017F`, "S"))
		case odd:
			fmt.Fprintf(&b, `\u%04x`, c)
		case strings.ContainsRune(`\"/`, c):
			b.WriteString(`\` + string(c))
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}

func TestKeywordsAreFoundHoweverARecordSpellsThem(t *testing.T) {
	keywords := []string{"skeleton::key", `\kiwis.dll`, "first&second", "0x1fffff", `":false}`, "one/slashes", "SetValue"}
	g := &generator{Rand: rand.New(rand.NewPCG(1, 2))}
	for _, keyword := range keywords {
		all := []*rules.Rule{rule(mappings.LogSource{Product: "windows"}, "anyField() contains "+lang.Quote(keyword))}
		m, oracle, matches := compile(t, all...), newOracle(t, all), 0
		for range 1000 {
			text := strings.Repeat("x", g.IntN(40)) + g.spell(g.pick(keywords...))
			record := `{"Channel":"Microsoft-Windows-Sysmon/Operational","UtcTime":"2024-01-02 03:04:05.678",` + g.pick(
				`"EventID":1,"A":"`+text+`"`, `"EventID":1,"A":["y","`+text+`"]`, `"EventID":1,"EventData":"{\"A\":\"`+g.spell(text)+`\"}"`,
				`"EventID":1,"A":{"b": false}`, `"EventID":10,"GrantedAccess":2097151`, `"EventID":13`,
				`"EventID":1,"SourceModuleName":"in","A":"first&amp;second"`) + "}"
			jsonlog.DecodeOne([]byte(record), format.File{}, 1, visitor(func(e *mappings.Event) {
				got, want := m.Match(e), oracle.match(e)
				if matches += len(want); !slices.Equal(got, want) {
					t.Fatalf("%s in %s: matcher %q, VM %q", keyword, record, ids(got), ids(want))
				}
			}))
		}
		if matches == 0 {
			t.Errorf("no record held %s", keyword)
		}
	}
}

type quotingResolver struct {
	countingResolver
	written string
}

func (r *quotingResolver) Written() (string, bool) { return r.written, true }
func (*quotingResolver) Quotes(int) bool           { return true }

func TestNoValueIsResolvedForAKeywordThatTheRecordLacks(t *testing.T) {
	m := compile(t, rule(mappings.LogSource{Product: "windows"}, "anyField() contains 'skeleton'"))
	for written, wantReads := range map[string]bool{"a harmless record": false, "a SKELETON key": true} {
		r := &quotingResolver{written: written}
		var e mappings.Event
		e.Reset(r)
		e.Header = mappings.Header{Family: mappings.Windows, Channel: "Application", Code: 1}
		e.AddDeferred("Message", 0)
		if m.Match(&e); (r.reads > 0) != wantReads {
			t.Errorf("%s: %d reads", written, r.reads)
		}
	}
}
