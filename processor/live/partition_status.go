package live

import "github.com/valence-siem/valence/processor/sink"

// AddCounts adds what another run has counted since its start.
func (s *Status) AddCounts(other Status) {
	s.Events, s.Skipped, s.Late, s.Early = s.Events+other.Events, s.Skipped+other.Skipped, s.Late+other.Late, s.Early+other.Early
	s.Uncorrelated += other.Uncorrelated
	s.ClosedEntities, s.ForgottenGroups = s.ClosedEntities+other.ClosedEntities, s.ForgottenGroups+other.ForgottenGroups
	if s.Delivered == nil {
		s.Delivered, s.Rules = map[sink.Kind]int64{}, map[string]RuleStatus{}
	}
	for kind, count := range other.Delivered {
		s.Delivered[kind] += count
	}
	for id, rule := range other.Rules {
		s.Rules[id] = RuleStatus{s.Rules[id].Matches + rule.Matches, s.Rules[id].Cost + rule.Cost}
	}
}

// Add makes this the status of another run as well: their sums, and the worse of their delays.
func (s *Status) Add(other Status) {
	s.AddCounts(other)
	s.Inputs = append(s.Inputs, other.Inputs...)
	s.Entities, s.PaneBytes, s.GroupBytes = s.Entities+other.Entities, s.PaneBytes+other.PaneBytes, s.GroupBytes+other.GroupBytes
	s.BlindRules, s.Backlog = max(s.BlindRules, other.BlindRules), s.Backlog || other.Backlog
	s.Lag, s.SaveTook, s.StalledOn = max(s.Lag, other.Lag), max(s.SaveTook, other.SaveTook), max(s.StalledOn, other.StalledOn)
	s.Lean, s.LatenessShed = s.Lean || other.Lean, max(s.LatenessShed, other.LatenessShed)
	if s.SavedAt.IsZero() || other.SavedAt.Before(s.SavedAt) {
		s.SavedAt = other.SavedAt
	}
}
