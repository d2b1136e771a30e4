package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/valence-siem/valence/processor/pipeline"
)

// CheckPartitioned refuses the correlations of which a partition would see only a part.
func CheckPartitioned(engine *pipeline.Engine) error {
	var ids []string
	for _, rule := range engine.Rules.Crossing() {
		ids = append(ids, rule.ID)
	}
	if len(ids) == 0 {
		return nil
	}
	slices.Sort(ids)
	return fmt.Errorf("the groups of these correlations cross entities, and so partitions: %s\n"+
		"hint: group them by entity too, or give them a run of their own that reads an index", strings.Join(ids, ", "))
}
