package render

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/google/go-cmp/cmp"

	"github.com/valence-siem/valence/mappings/ecs"
)

type cells []string

func (c cells) Document(d *ecs.Document) { d.SetTexts("cells", c) }
func (c cells) Cells() []string          { return c }

func printed(t *testing.T, format Format, rows int, records ...cells) string {
	t.Helper()
	var out bytes.Buffer
	output := NewOutput(format, Screen{Out: &out, Width: 40, Rows: rows}, []string{"a", "b"})
	batch := output.NewBatch()
	for _, record := range records {
		batch.Add(record)
	}
	if err := batch.Flush(); err != nil {
		t.Fatal(err)
	}
	if err := output.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSafeSpellsOutWhatATerminalWouldObey(t *testing.T) {
	if got, want := Safe("é\x1b[2J\u009b\u202eexe.txt\n\xff"), `é\x1b[2J\u009b\u202eexe.txt\n`+"\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCSVCellsAreNeverFormulas(t *testing.T) {
	got, err := csv.NewReader(strings.NewReader(printed(t, CSV, 1, cells{"=cmd|x", " +1"}, cells{"@a", "\t-1"}, cells{"a,\"b", ""}))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([][]string{{"a", "b"}, {"'=cmd|x", "' +1"}, {"'@a", `\t-1`}, {"a,\"b", ""}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyTheTableIsCutAndItFits(t *testing.T) {
	records := []cells{{"one", strings.Repeat("漢", 80)}, {"two", "\x1b]0;title\a"}, {"three", "x"}}
	if lines := strings.Count(printed(t, NDJSON, 2, records...), "\n"); lines != 3 {
		t.Errorf("NDJSON has %d lines", lines)
	}
	table, note, _ := strings.Cut(printed(t, Table, 2, records...), "\n\n")
	if !strings.HasPrefix(note, "1 more not shown") || strings.Contains(table, "three") || strings.Contains(table, "\x1b") {
		t.Errorf("got %q and %q", table, note)
	}
	for line := range strings.SplitSeq(table, "\n") {
		if ansi.StringWidth(line) > 40 {
			t.Errorf("too wide: %q", line)
		}
	}
}
