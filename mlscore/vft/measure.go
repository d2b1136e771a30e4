package vft

// Measure returns an alert's leaves as tier 1 sees them: after class weights and asset importance.
func (t *Tree) Measure(l Leaves) Parts {
	return Parts{
		Known:     l.Known.Value * t.Known.Classes.best(l.Known.Attacks),
		Unknown:   l.Unknown.Value * t.Unknown.Classes.best(l.Unknown.Attacks),
		Precision: l.Precision,
		Asset:     t.Asset.importanceOf(l.Entity),
	}
}
