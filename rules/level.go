package rules

import (
	"slices"
	"strings"
)

// Level is how much a rule's author thinks that a match matters.
type Level uint8

// Sigma's five levels, in rising order. Their numbers are stored in state files.
const (
	Informational Level = iota
	Low
	Medium
	High
	Critical
)

var levelNames = []string{"informational", "low", "medium", "high", "critical"}

func (l Level) String() string { return levelNames[l] }

// ParseLevel reads a level's name in any letter case.
func ParseLevel(name string) (Level, bool) {
	i := slices.Index(levelNames, strings.ToLower(strings.TrimSpace(name)))
	return Level(max(i, 0)), i >= 0
}
