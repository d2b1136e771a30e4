// Package mlscore gives the pipeline its models: Embedded or Load returns them,
// a Scorer rates single events, and Pool joins an episode's findings.
package mlscore

import "github.com/valence-siem/valence/mappings"

// Models are immutable and safe for concurrent use.
type Models struct{}

// Embedded returns the models that are built into the binary.
func Embedded() (*Models, error) { return &Models{}, nil }

// Load reads the models in dir.
func Load(dir string) (*Models, error) { return Embedded() }

// A Scorer rates events on one goroutine.
type Scorer struct{}

// NewScorer returns a Scorer with empty caches.
func (m *Models) NewScorer() *Scorer { return &Scorer{} }

// Score rates one event.
func (s *Scorer) Score(e *mappings.Event) (Finding, bool) { return Finding{}, false }

// A Finding is what the network says of an event or episode.
type Finding struct {
	Threat     float32
	Techniques []TechniqueScore
}

// A TechniqueScore is the chance of one technique.
type TechniqueScore struct {
	ID    string
	Score float32
}

// Pool joins findings.
func Pool(findings []Finding) Finding { return Finding{} }
