package alert

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/valence-siem/valence/mlscore/vft"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/rules"
)

// An Alert is a ranked episode.
type Alert struct {
	*Episode
	Entity     evidence.Entity
	Rules      evidence.Set // highest level first
	Findings   evidence.Set // the models' evidence on events, strongest first
	Verdicts   evidence.Set // one for each model with evidence, strongest first
	Techniques []string     // likeliest first
	Tactics    []string
	ModelsOn   bool
	Points     Points
	RiskScore  float64
	Severity   Severity
}

// Points are the parts of a risk score, and add up to it.
type Points struct {
	vft.Parts
	Floor float64 // what lifts a critical rule's alert to the high band
}

// A Ranker values episodes.
type Ranker struct {
	Values   *vft.Tree
	ModelsOn bool
}

// Rank turns an episode into an alert.
func (r Ranker) Rank(entity evidence.Entity, episode *Episode) *Alert {
	a := &Alert{Episode: episode, Entity: entity, ModelsOn: r.ModelsOn}
	a.sortEvidence()
	a.gatherVerdicts()
	a.nameTechniques()

	leaves := vft.Leaves{Entity: []string{entity.Name, episode.Host}, ModelsOff: !r.ModelsOn}
	for _, item := range a.Rules {
		level := levels[item.Rule.Level]
		leaves.Known.Value = either(leaves.Known.Value, level.strength)
		leaves.Precision = either(leaves.Precision, level.chance)
		leaves.Known.Attacks = append(leaves.Known.Attacks, attacksOf(item.Rule.Techniques, item.Rule.Tactics)...)
	}
	a.weighVerdicts(&leaves)
	a.setScore(r.Values.Value(leaves))
	return a
}

func (a *Alert) weighVerdicts(leaves *vft.Leaves) {
	// The models see the same rare happening, so all but the strongest add only a little.
	const independence = 0.25
	weight, unknown := 1.0, []string(nil)
	for _, item := range a.Verdicts {
		v := item.Verdict
		if v.Known {
			leaves.Known.Value, leaves.Precision = either(leaves.Known.Value, v.Chance), either(leaves.Precision, v.Chance)
			leaves.Known.Attacks = append(leaves.Known.Attacks, attacksOf(likelyTechniques(v.Techniques), nil)...)
			continue
		}
		leaves.Unknown.Value, weight = either(leaves.Unknown.Value, weight*v.Chance), independence
		unknown = append(unknown, likelyTechniques(v.Techniques)...)
	}
	leaves.Unknown.Attacks = attacksOf(unknown, nil)
	leaves.Precision = either(leaves.Precision, leaves.Unknown.Value)
}

// either is the chance of at least one of two independent things.
func either(a, b float64) float64 { return a + b - a*b }

func (a *Alert) sortEvidence() {
	for _, item := range a.Evidence.InTimeOrder() {
		if item.Rule != nil {
			a.Rules = append(a.Rules, item)
		} else {
			a.Findings = append(a.Findings, item)
		}
	}
	slices.SortStableFunc(a.Rules, func(x, y evidence.Evidence) int { return cmp.Compare(y.Rule.Level, x.Rule.Level) })
	slices.SortFunc(a.Findings, evidence.CompareFindings)
}

func (a *Alert) setScore(parts vft.Parts) {
	p := &a.Points
	p.Known, p.Unknown = points(parts.Known), points(parts.Unknown)
	p.Precision, p.Asset = points(parts.Precision), points(parts.Asset)
	sum := p.Known + p.Unknown + p.Precision + p.Asset
	if len(a.Rules) > 0 && a.Rules[0].Rule.Level == rules.Critical {
		p.Floor = rounded(max(0, highFrom-sum))
	}
	a.RiskScore = min(100, rounded(sum+p.Floor))
	a.Severity = severityOf(a.RiskScore)
}

func points(share float64) float64 { return rounded(100 * share) }

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }

// Compare orders a queue: the best alert first, then the earliest.
func Compare(a, b *Alert) int {
	return cmp.Or(cmp.Compare(b.RiskScore, a.RiskScore), cmp.Compare(a.Start, b.Start), strings.Compare(a.ID, b.ID))
}
