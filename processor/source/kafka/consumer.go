// Package kafka runs Valence as a member of a consumer group, with one
// live.Partition for each partition that the group gives it. The group protocol
// is the only coordination, and committed offsets are the only shared state.
package kafka

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"go.uber.org/zap"

	"github.com/valence-siem/valence/processor/live"
	"github.com/valence-siem/valence/processor/remote"
)

// A Consumer is one instance's place in the group.
type Consumer struct {
	Options
	connection []kgo.Opt
	member     atomic.Pointer[member]
}

// Work is what an instance does with its partitions.
type Work struct {
	// Live configures each partition's run. Its budgets are shared among them.
	Live live.Options
	// Lead, if set, runs while this instance has partition 0, until its context ends.
	Lead func(context.Context, *live.Partition)
}

// New checks the settings and secrets. It contacts no broker.
func New(o Options) (*Consumer, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	connection, err := o.connection()
	return &Consumer{Options: o, connection: connection}, err
}

// Check asks the brokers for the topic, and joins no group.
func (c *Consumer) Check(ctx context.Context) error {
	client, err := kgo.NewClient(append([]kgo.Opt{kgo.RequestRetries(0)}, c.connection...)...)
	if err != nil {
		return err
	}
	defer client.Close()
	request := kmsg.NewPtrMetadataRequest()
	request.Topics = []kmsg.MetadataRequestTopic{{Topic: &c.Topic}}
	reply, err := request.RequestWith(ctx, client)
	if err != nil {
		return explain(err)
	}
	for _, topic := range reply.Topics {
		if err := kerr.ErrorForCode(topic.ErrorCode); err != nil {
			return fmt.Errorf("topic %s: %w\nhint: create it, and let this user read it", c.Topic, err)
		}
	}
	return nil
}

func explain(err error) error {
	if _, refused := errors.AsType[*kgo.ErrFirstReadEOF](err); refused || errors.Is(err, io.EOF) {
		return fmt.Errorf("%w\nhint: check plaintext and sasl against the broker's listener, and the password", err)
	}
	return err
}

// Run works until ctx ends. It waits for brokers that are away.
func (c *Consumer) Run(ctx context.Context, w Work) error {
	err := remote.Retry{Service: "Kafka", Address: c.Brokers[0], Log: c.Log}.Do(ctx, func() error {
		if err := c.Check(ctx); err != nil {
			return mayPass(err)
		}
		return nil
	})
	for err == nil && ctx.Err() == nil {
		if err = c.serve(ctx, w); errors.Is(err, errOutOfStep) && ctx.Err() == nil {
			c.Log.Warn("joining the group anew, which replays the open alerts", zap.Error(err))
			err = remote.Sleep(ctx, time.Second)
		}
	}
	if ctx.Err() != nil && (errors.Is(err, errOutOfStep) || errors.Is(err, ctx.Err())) {
		return nil
	}
	return err
}

// Status sums the partitions'. It may be called from any goroutine.
func (c *Consumer) Status() live.Status {
	if m := c.member.Load(); m != nil {
		return m.status()
	}
	return live.Status{}
}
