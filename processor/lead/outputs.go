package lead

import (
	"context"
	"slices"
	"sync"

	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/live"
	"github.com/valence-siem/valence/processor/sink"
)

// Outputs is where the instance's partitions write.
func (l *Leader) Outputs() live.Outputs {
	return live.Outputs{{Name: "elastic", Sink: l.Elastic}, {Name: "output", Sink: l.others}}
}

// Write stores in the index last, since what the index has is not sent again.
func (l *Leader) Write(ctx context.Context, docs []sink.Document) error {
	if err := l.others.Write(ctx, docs); err != nil {
		return err
	}
	return l.Elastic.Write(ctx, docs)
}

// withoutSteps spares outputs the matches that only the leader reads, and has it take turns with the partitions.
type withoutSteps struct {
	mu sync.Mutex
	to sink.Sink
}

func (w *withoutSteps) Write(ctx context.Context, docs []sink.Document) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(ctx, slices.DeleteFunc(slices.Clone(docs), alert.IsRelayed))
}
