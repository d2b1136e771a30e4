// Package vft is the value hierarchy of Value-Focused Thinking: one weighted
// tree, which the team edits, that turns evidence into a value from 0 to 1.
package vft

// A Tree weighs known threats, unknown threats, precision and, optionally, assets.
type Tree struct {
	Known     Threats
	Unknown   Threats
	Precision float64
	Asset     Assets
}

// Threats is a tier-1 branch with its tier-2 weights by attack class.
type Threats struct {
	Weight  float64
	Classes Classes
}

// Leaves are what is measured of one alert. Each number is from 0 to 1.
type Leaves struct {
	Known, Unknown Strength
	Precision      float64
	Entity         []string // the names that the entity goes by
}

// Strength is how strong one kind of evidence is, and what it points to.
type Strength struct {
	Value float64
	// Attacks has one entry for each technique: its id, its parent and its tactics.
	Attacks [][]string
}

// Parts are each branch's share of a value.
type Parts struct {
	Known, Unknown, Precision, Asset float64
}

// Measure returns an alert's leaves as tier 1 sees them: after class weights and asset importance.
func (t *Tree) Measure(l Leaves) Parts {
	return Parts{
		Known:     l.Known.Value * t.Known.Classes.best(l.Known.Attacks),
		Unknown:   l.Unknown.Value * t.Unknown.Classes.best(l.Unknown.Attacks),
		Precision: l.Precision,
		Asset:     t.Asset.importanceOf(l.Entity),
	}
}

// Weigh turns what Measure gives into each branch's share of the value. A branch with
// no source gives its weight to the others in proportion, so the parts can still sum to 1.
func (t *Tree) Weigh(measured Parts, modelsOff bool) Parts {
	unknown := t.Unknown.Weight
	if modelsOff {
		unknown = 0
	}
	total := t.Known.Weight + unknown + t.Precision + t.Asset.Weight
	if total == 0 {
		return Parts{}
	}
	return Parts{
		Known:     t.Known.Weight / total * measured.Known,
		Unknown:   unknown / total * measured.Unknown,
		Precision: t.Precision / total * measured.Precision,
		Asset:     t.Asset.Weight / total * measured.Asset,
	}
}
