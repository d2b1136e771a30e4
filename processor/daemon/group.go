package daemon

import (
	"context"
	"time"

	"go.uber.org/zap"

	"github.com/valence-siem/valence/processor/campaign"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/live"
	"github.com/valence-siem/valence/processor/pipeline"
	"github.com/valence-siem/valence/processor/sink/elastic"
	"github.com/valence-siem/valence/processor/source/kafka"
	"github.com/valence-siem/valence/processor/stored"
)

const (
	reviewEvery = 30 * time.Second
	// reviewedFor is how long after its end an alert's score still follows the others'.
	reviewedFor = 7 * 24 * time.Hour
)

// runInGroup shares a topic with other instances. The one with partition 0 reviews the alerts of all.
func (d *Daemon) runInGroup(ctx context.Context, o live.Options) error {
	if err := live.CheckPartitioned(o.Engine); err != nil {
		return err
	}
	o.FitInto(d.config.MemoryMiB)
	work := kafka.Work{Live: o}
	for _, output := range d.outputs {
		if writer, ok := output.Sink.(*elastic.Sink); ok {
			index, err := stored.Open(writer.Options())
			if err != nil {
				return err
			}
			defer index.Close()
			work.Lead = func(ctx context.Context) { d.review(ctx, index, o.Engine) }
		}
	}
	if work.Lead == nil {
		d.log.Warn("without an elastic output, instances in a group make no campaigns or entity risks")
	}
	stop, err := d.serve(d.group.Status)
	if err != nil {
		return err
	}
	defer stop()
	return d.group.Run(ctx, work)
}

// review rests longer after a slow pass, so that it takes a fifth of the time at most.
func (d *Daemon) review(ctx context.Context, index *stored.Index, engine *pipeline.Engine) {
	d.log.Info("this instance links campaigns and rates entities for the group")
	for ctx.Err() == nil {
		began := time.Now()
		reviewer := campaign.Reviewer{Ranker: engine.Ranker, Judgements: engine.Judgements, Now: evidence.At(began)}
		if _, err := index.Rerank(ctx, reviewer, began.Add(-reviewedFor)); err != nil && ctx.Err() == nil {
			d.log.Warn("cannot review the stored alerts, and will try again", zap.Error(err))
		}
		select {
		case <-ctx.Done():
		case <-time.After(max(reviewEvery, 4*time.Since(began))):
		}
	}
}
