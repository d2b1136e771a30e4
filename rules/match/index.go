package match

import (
	"math"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/rules/lang"
)

// Indexed reports whether a condition needs some literal text or number, so that
// the matcher can pass over the events that lack it.
func Indexed(condition *lang.Node, view *mappings.View) bool {
	b := newBuilder(&Set{}, view)
	root := b.step(condition)
	return !math.IsInf(bestTrigger(&root, true, make([]float64, len(b.atoms))).cost, 1)
}
