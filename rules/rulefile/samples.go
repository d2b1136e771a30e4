package rulefile

import (
	"github.com/goccy/go-yaml/ast"

	"github.com/valence-siem/valence/rules"
)

func (r *reader) samples(node ast.Node) []rules.Sample {
	keys := r.mapping(node, "samples", "match", "miss")
	var samples []rules.Sample
	for _, key := range []string{"match", "miss"} {
		for _, item := range items(keys[key]) {
			sample := rules.Sample{Matches: key == "match", Fields: map[string]string{}, Origin: r.position(item)}
			for _, pair := range r.pairs(item, "a sample") {
				if !isNull(pair.Value) {
					sample.Fields[r.text(pair.Key)] = r.text(pair.Value)
				}
			}
			samples = append(samples, sample)
		}
	}
	return samples
}
