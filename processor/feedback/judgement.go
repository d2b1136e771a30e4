// Package feedback is what a site learns of its rules and models: from its
// analysts' verdicts, and from how often each rule fires.
package feedback

import (
	"time"

	"github.com/valence-siem/valence/mappings/ecs"
	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/evidence"
)

// A Verdict is what an analyst says of an alert.
type Verdict string

// The verdicts. Ack takes the alert in hand, and teaches nothing.
const (
	True  Verdict = "true"
	False Verdict = "false"
	Ack   Verdict = "ack"
)

// A Judgement is a verdict on one alert. The last on each alert stands.
type Judgement struct {
	Alert   string    `json:"alert"` // its id or, in a file, the start of it
	Verdict Verdict   `json:"verdict"`
	At      time.Time `json:"at"`
	// Habits is what the alert showed, by rule or model. Without it, a judgement
	// teaches only where its alert is among those reviewed.
	Habits map[string]evidence.Habits `json:"habits,omitempty"`
}

// HabitsOf returns what a judgement of an alert is about.
func HabitsOf(f *alert.Facts) map[string]evidence.Habits {
	habits := map[string]evidence.Habits{}
	for _, g := range f.Grounds {
		habits[g.Source] = g.Habits
	}
	return habits
}

// Document writes the fields of an alert that only a verdict sets.
func (j *Judgement) Document(d *ecs.Document) {
	alert.SetTriage(d, string(j.Verdict))
	d.SetTime("valence.triage.at", j.At)
}
