package alert

import (
	"fmt"
	"slices"

	"github.com/valence-siem/valence/mappings/attack"
	"github.com/valence-siem/valence/mlscore"
	"github.com/valence-siem/valence/processor/evidence"
)

// gatherVerdicts keeps each model's strongest word on the episode.
func (a *Alert) gatherVerdicts() {
	all := slices.Concat(a.Findings, a.Anomalies)
	slices.SortFunc(all, evidence.CompareFindings)
	for _, item := range all {
		if a.verdictOf(item.Model()) != nil {
			continue
		}
		if item.Finding != nil {
			item.Finding, item.Verdict = nil, poolFindings(a.Findings)
		}
		a.Verdicts = append(a.Verdicts, item)
	}
	slices.SortFunc(a.Verdicts, evidence.CompareFindings)
}

func (a *Alert) verdictOf(model string) *evidence.Verdict {
	for _, item := range a.Verdicts {
		if item.Verdict.Model == model {
			return item.Verdict
		}
	}
	return nil
}

// ModelScore is what a model says of the episode, from 0 to 1; 0 where it gave no evidence.
func (a *Alert) ModelScore(model string) float64 {
	if v := a.verdictOf(model); v != nil {
		return v.Score
	}
	return 0
}

// poolFindings makes one verdict of the technique network's findings on single commands.
func poolFindings(items evidence.Set) *evidence.Verdict {
	var findings []mlscore.Finding
	for _, item := range items {
		if item.Finding != nil {
			findings = append(findings, *item.Finding)
		}
	}
	pooled := mlscore.Pool(findings)
	v := &evidence.Verdict{
		Model: evidence.TechniqueNetwork, Title: "Command resembles an attack",
		Reason: fmt.Sprintf("the technique network gives its commands a %.0f%% chance of being an attack", min(99, 100*pooled.Threat)),
		Score:  float64(pooled.Threat), Chance: float64(pooled.Threat), Techniques: pooled.Techniques,
	}
	if len(pooled.Techniques) > 0 {
		v.Title = "Command resembles " + attack.Name(pooled.Techniques[0].ID)
	}
	return v
}
