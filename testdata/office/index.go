package office

import (
	"context"
	"regexp"

	"github.com/valence-siem/valence/processor/sink"
)

// An Index is a sink in memory. It holds each document by id, without the
// folder and line that it came from.
type Index map[string]string

var origin = regexp.MustCompile(`"log":\{("level":"\w+",)?"file":\{[^}]*\}[^}]*\}`)

// Write implements sink.Sink.
func (index Index) Write(_ context.Context, docs []sink.Document) error {
	for _, doc := range docs {
		if doc.Body == nil {
			delete(index, doc.ID)
		} else {
			index[doc.ID] = origin.ReplaceAllString(string(doc.Body), "$1")
		}
	}
	return nil
}
