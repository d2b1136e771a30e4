package builtin_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/testdata/corpus"
)

// A plantedAttack is a row of the benchmark's truth.
type plantedAttack struct {
	scenario, technique string
	start, end          time.Time
}

func readTruth(t *testing.T, folder string) []plantedAttack {
	t.Helper()
	f, err := os.Open(filepath.Join(folder, "truth.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	table := csv.NewReader(f)
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var attacks []plantedAttack
	for _, row := range rows[1:] {
		cell := func(heading string) string { return row[slices.Index(rows[0], heading)] }
		start, startErr := time.Parse(time.RFC3339, cell("start"))
		end, endErr := time.Parse(time.RFC3339, cell("end"))
		if startErr != nil || endErr != nil {
			t.Fatal(startErr, endErr)
		}
		attacks = append(attacks, plantedAttack{cell("scenario"), cell("technique")[:5], start, end})
	}
	return attacks
}

func (p plantedAttack) isShownBy(a *alert.Alert) bool {
	start, end := a.Start.Time(), a.End.Time()
	return end.Sub(start) <= 45*time.Minute && !start.Add(-time.Second).After(p.end) && !p.start.After(end.Add(time.Second))
}

func (p plantedAttack) isNamedBy(a *alert.Alert) bool {
	var parents []string
	for _, technique := range a.Techniques {
		if len(parents) < 3 && !slices.Contains(parents, technique[:5]) {
			parents = append(parents, technique[:5])
		}
	}
	return slices.Contains(parents, p.technique)
}

func TestCorpusTriageByRulesAlone(t *testing.T) {
	corpus.Heavy(t)
	const benignDays = 3
	folder := filepath.Join(corpus.Unpacked(t, "windows/triage/triage.tar.zst"), "triage")
	engine, attacks := packEngine(t), readTruth(t, folder)
	queues := map[string][]*alert.Alert{}
	var raised, named, falseAlerts float64
	for _, attack := range attacks {
		if queues[attack.scenario] == nil {
			queues[attack.scenario] = queueOf(t, engine, at(filepath.Join(folder, attack.scenario+".jsonl")))
		}
		queue := queues[attack.scenario]
		best := slices.IndexFunc(queue, attack.isShownBy)
		if best >= 0 && isRaised(queue[best]) {
			raised++
		}
		if best >= 0 && attack.isNamedBy(queue[best]) {
			named++
		}
	}
	for _, a := range queueOf(t, engine, at(filepath.Join(folder, "benign.jsonl"))) {
		if isRaised(a) {
			falseAlerts++
		}
	}
	raised, named, falseAlerts = raised/float64(len(attacks)), named/float64(len(attacks)), falseAlerts/benignDays
	t.Logf("of %d attacks: raised %.3f, named in three %.3f; %.2f false alerts a day", len(attacks), raised, named, falseAlerts)
	if len(attacks) != 160 || raised < 0.65 || named < 0.50 || falseAlerts > 1 {
		t.Error("want 160 attacks, 0.65 raised, 0.50 named and at most 1 false alert a day")
	}
}
