package kafka

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"go.uber.org/zap"

	"github.com/valence-siem/valence/processor/live"
)

const idleEvery = time.Second

// A member is one stay in the group. The client holds rebalances back from a poll
// until its records are stored, so a partition changes hands only between steps.
type member struct {
	*Consumer
	work    Work
	client  *kgo.Client
	writing context.Context
	abort   context.CancelCauseFunc
	turns   atomic.Int64 // how often the loop has let the group rebalance

	mu      sync.Mutex // guards the fields below
	owned   map[int32]*partition
	retired live.Status // the counts of the partitions that have gone
	joined  bool
}

func (c *Consumer) serve(ctx context.Context, w Work) (err error) {
	m := &member{Consumer: c, work: w, owned: map[int32]*partition{}}
	m.writing, m.abort = context.WithCancelCause(context.WithoutCancel(ctx))
	defer m.abort(nil)
	defer context.AfterFunc(ctx, func() { time.AfterFunc(live.StopGrace, func() { m.abort(errOutOfStep) }) })()
	if m.client, err = kgo.NewClient(append(m.settings(), c.connection...)...); err != nil {
		return err
	}
	c.member.Store(m)
	for more := false; err == nil && ctx.Err() == nil; {
		more, err = m.turn(ctx, more)
		if m.writing.Err() != nil {
			err = context.Cause(m.writing)
		}
		if err != nil {
			m.abort(err)
		}
		m.turns.Add(1)
		m.client.AllowRebalance()
	}
	_ = m.client.LeaveGroupContext(m.writing) // else the group finds out when the session ends
	m.client.Close()
	m.drop(slices.Collect(maps.Keys(m.partitions())), false)
	return err
}

func (m *member) settings() []kgo.Opt {
	return []kgo.Opt{
		kgo.ConsumerGroup(m.Group), kgo.ConsumeTopics(m.Topic), kgo.DisableAutoCommit(), kgo.BlockRebalanceOnPoll(),
		kgo.SessionTimeout(m.SessionTimeout), kgo.HeartbeatInterval(m.SessionTimeout / 15),
		kgo.ConsumeResetOffset(kgo.NewOffset().AtStart()), kgo.FetchMaxBytes(fetchBytes), kgo.FetchMaxWait(idleEvery / 2),
		// Markers take offsets too, so a replay that ends at one must see it.
		kgo.FetchIsolationLevel(kgo.ReadCommitted()), kgo.KeepControlRecords(),
		kgo.OnOffsetsFetched(m.assigned),
		kgo.OnPartitionsRevoked(func(_ context.Context, _ *kgo.Client, gone map[string][]int32) { m.drop(gone[m.Topic], true) }),
		kgo.OnPartitionsLost(func(_ context.Context, _ *kgo.Client, gone map[string][]int32) { m.drop(gone[m.Topic], false) }),
		kgo.OnPartitionsAssigned(func(context.Context, *kgo.Client, map[string][]int32) {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.joined = true
		}),
		kgo.OnPartitionsCallbackBlocked(func(context.Context, *kgo.Client) { m.giveWay() }),
	}
}

// giveWay ends a write that holds up a rebalance for long, before another instance can overtake it.
func (m *member) giveWay() {
	turn := m.turns.Load()
	time.AfterFunc(max(m.SessionTimeout/2, 5*live.StopGrace), func() {
		if m.turns.Load() == turn {
			m.abort(fmt.Errorf("%w: a write held up a rebalance", errOutOfStep))
		}
	})
}

// turn polls, and steps the partitions that have records or are due.
func (m *member) turn(ctx context.Context, hurried bool) (more bool, err error) {
	patience := idleEvery
	if hurried {
		patience = time.Millisecond
	}
	polling, cancel := context.WithTimeout(ctx, patience)
	fetches := m.client.PollRecords(polling, 2*live.MaxBatchRecords)
	cancel()
	if err := m.report(fetches.Errors()); err != nil {
		return false, err
	}
	owned := m.partitions()
	for _, p := range owned {
		p.Share(len(owned))
	}
	fetches.EachPartition(func(f kgo.FetchTopicPartition) {
		if err == nil && len(f.Records) > 0 {
			err = m.read(owned[f.Partition], f.FetchPartition)
		}
	})
	for _, p := range owned {
		if err == nil && (p.more || time.Since(p.steppedAt) >= idleEvery) {
			err = p.step(m.writing, live.Batch{})
		}
		more = more || p.more
	}
	return more, err
}

func (m *member) report(failures []kgo.FetchError) error {
	for _, f := range failures {
		switch {
		case errors.Is(f.Err, context.Canceled) || errors.Is(f.Err, context.DeadlineExceeded):
		case isLasting(f.Err):
			return f.Err
		default:
			m.Log.Warn("cannot read from Kafka, and will try again", zap.Error(f.Err))
		}
	}
	return nil
}

func (m *member) partitions() map[int32]*partition {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.owned)
}

// assigned opens the partitions whose offsets have come. The client reads them only afterwards.
func (m *member) assigned(_ context.Context, _ *kgo.Client, reply *kmsg.OffsetFetchResponse) error {
	for _, topic := range reply.Topics {
		for _, committed := range topic.Partitions {
			if committed.ErrorCode != 0 || m.partitions()[committed.Partition] != nil {
				continue
			}
			note := ""
			if committed.Metadata != nil {
				note = *committed.Metadata
			}
			if err := m.open(committed.Partition, committed.Offset, note); err != nil {
				m.abort(err)
				return err
			}
		}
	}
	return nil
}

// drop lets go of partitions. Those that the group asks back commit first, so that no match is sent twice.
func (m *member) drop(numbers []int32, commit bool) {
	for _, number := range numbers {
		m.mu.Lock()
		p := m.owned[number]
		if delete(m.owned, number); p != nil {
			m.retired.AddCounts(p.Status())
		}
		m.mu.Unlock()
		if p == nil {
			continue
		}
		p.stopLead()
		if commit && m.writing.Err() == nil {
			ctx, cancel := context.WithTimeout(m.writing, live.StopGrace)
			if err := p.Commit(ctx); err != nil {
				p.log.Warn("the last commit failed, so the next reader repeats a few seconds", zap.Error(err))
			}
			cancel()
		}
		p.Close()
		p.log.Info("let go of the partition")
	}
}

func (m *member) status() (sum live.Status) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if sum.AddCounts(m.retired); m.joined {
		sum.Inputs = []live.InputStatus{}
	}
	for _, p := range m.owned {
		sum.Add(p.Status())
	}
	return sum
}
