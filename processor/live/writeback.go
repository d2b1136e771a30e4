package live

import (
	"context"

	"github.com/valence-siem/valence/processor/sink"
)

// withSources also gives every document to the sources that are sinks, which label what they read.
func withSources(to sink.Sink, ss sources) sink.Sink {
	for _, s := range ss {
		if labels, ok := s.Source.(sink.Sink); ok {
			to = inTurn{to, labels}
		}
	}
	return to
}

type inTurn struct{ first, then sink.Sink }

func (t inTurn) Write(ctx context.Context, docs []sink.Document) error {
	if err := t.first.Write(ctx, docs); err != nil {
		return err
	}
	return t.then.Write(ctx, docs)
}
