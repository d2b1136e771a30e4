package alert

import (
	"fmt"
	"strings"

	"github.com/valence-siem/valence/mappings/attack"
	"github.com/valence-siem/valence/processor/evidence"
)

// lead is the kind of evidence that does most for an alert.
type lead int

const (
	byRule lead = iota
	byNetwork
	byBaseline
)

// lead prefers a rule, whose title says the most, unless only a model is notable.
func (a *Alert) lead() lead {
	const notable = 0.5
	model := max(a.Models.Technique, a.Models.Anomaly)
	switch {
	case len(a.Rules) > 0 && (a.Rules[0].Notable() || model < notable):
		return byRule
	case len(a.Findings) > 0 && (a.Models.Technique >= notable || a.Models.Technique >= a.Models.Anomaly):
		return byNetwork
	}
	return byBaseline
}

// Title is the alert's short name.
func (a *Alert) Title() string {
	switch a.lead() {
	case byRule:
		return a.Rules[0].Rule.Title
	case byNetwork:
		if len(a.Techniques) > 0 {
			technique, _ := attack.Lookup(a.Techniques[0])
			return "Command resembles " + technique.Name
		}
		return "Command resembles an attack"
	}
	return "Unusual activity for this site"
}

// Example is the one line of evidence that best shows what happened.
func (a *Alert) Example() string {
	switch a.lead() {
	case byRule:
		return summaryOf(a.Rules[0])
	case byNetwork:
		return summaryOf(a.Findings[0])
	}
	return strings.Join(a.Anomaly.Why, "; ")
}

func summaryOf(item evidence.Evidence) string {
	return evidence.Summary(item.Samples[0].Event.Event())
}

// Reason says in one sentence why the alert exists.
func (a *Alert) Reason() string {
	var clauses []string
	if len(a.Rules) > 0 {
		first := a.Rules[0]
		clause := fmt.Sprintf("the %s rule \"%s\" matched %s", first.Rule.Level, first.Rule.Title, Counted(first.Count, "event"))
		if more := len(a.Rules) - 1; more > 0 {
			clause += ", with " + Counted(int64(more), "more rule")
		}
		clauses = append(clauses, clause)
	}
	if len(a.Findings) > 0 {
		clauses = append(clauses, fmt.Sprintf("the technique network gives its commands a %.0f%% chance of being an attack", 100*a.Models.Technique))
	}
	if a.Anomaly != nil {
		clauses = append(clauses, fmt.Sprintf("its activity is unusual for this site (%s)", strings.Join(a.Anomaly.Why, "; ")))
	}
	if a.Ongoing {
		clauses = append(clauses, "this has gone on for hours, and is now one alert a day")
	}
	return fmt.Sprintf("On %s, %s.", a.Host, strings.Join(clauses, "; "))
}

// Counted writes a number with its noun, which takes an s.
func Counted(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// EvidenceCount is the number of matches and findings folded into the alert.
func (a *Alert) EvidenceCount() int64 {
	var count int64
	for i := range a.Evidence {
		count += a.Evidence[i].Count
	}
	return count
}
