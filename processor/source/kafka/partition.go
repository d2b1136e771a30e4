package kafka

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"go.uber.org/zap"

	"github.com/valence-siem/valence/processor/decode"
	"github.com/valence-siem/valence/processor/decode/format"
	"github.com/valence-siem/valence/processor/decode/jsonlog"
	"github.com/valence-siem/valence/processor/live"
)

const chunkRecords = 128

// A partition is a run, and where it stands in its log.
type partition struct {
	*live.Partition
	file      format.File
	log       *zap.Logger
	next      int64 // the offset that it expects; negative if any will do
	behind    bool
	more      bool
	steppedAt time.Time
	stopLead  func()
}

func (m *member) open(number int32, offset int64, note string) (err error) {
	name := fmt.Sprintf("kafka://%s/%d", m.Topic, number)
	o := m.work.Live
	o.Log = m.Log.With(zap.Int32("partition", number))
	p := &partition{file: format.File{Options: m.Decode, Path: name}, log: o.Log, next: offset, stopLead: func() {}}
	commit := func(ctx context.Context, offset int64, note string) error { return m.commit(ctx, number, offset, note) }
	shard := live.Shard{Name: name, Offset: offset, Note: note, NoteBytes: m.MetadataBytes, Context: m.Context, Commit: commit}
	p.Partition, err = live.OpenPartition(o, shard)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if number == 0 && m.work.Lead != nil {
		ctx, cancel := context.WithCancel(m.writing)
		var leading sync.WaitGroup
		leading.Go(func() { m.work.Lead(ctx, p.Partition) })
		p.stopLead = func() { cancel(); leading.Wait() }
	}
	p.log.Info("took the partition", zap.Int64("offset", offset))
	m.mu.Lock()
	defer m.mu.Unlock()
	m.owned[number] = p
	return nil
}

// read steps a partition through what was fetched.
func (m *member) read(p *partition, f kgo.FetchPartition) error {
	if p == nil {
		return fmt.Errorf("%w: records came before their partition", errOutOfStep)
	}
	first := f.Records[0].Offset
	if first < p.next {
		return fmt.Errorf("%s is back at offset %d, before %d\nhint: if the topic was made anew or cut short, reset the group's offsets", p.file.Path, first, p.next)
	}
	if p.next >= 0 && p.next < f.LogStartOffset {
		p.log.Error("Kafka has deleted records that were still needed, so alerts may be missing or cut short; raise the topic's retention",
			zap.Int64("needed_from", p.next), zap.Int64("kept_from", f.LogStartOffset))
	}
	for records := f.Records; len(records) > 0; {
		n := min(len(records), live.MaxBatchRecords)
		for limit, limited := p.Limit(); limited && n > 1 && records[n-1].Offset >= limit; {
			n--
		}
		p.next = records[n-1].Offset + 1
		p.behind = p.next < f.LastStableOffset
		b := live.Batch{First: records[0].Offset, Next: p.next}
		for part := range slices.Chunk(records[:n], chunkRecords) {
			b.Chunks = append(b.Chunks, chunk{part, &p.file})
		}
		if err := p.step(m.writing, b); err != nil {
			return err
		}
		records = records[n:]
	}
	return nil
}

func (p *partition) step(ctx context.Context, b live.Batch) (err error) {
	b.Behind = p.behind
	p.more, err = p.Step(ctx, b)
	p.steppedAt = time.Now()
	return err
}

// A chunk is records that each hold one JSON object. An event's line is its offset.
type chunk struct {
	records []*kgo.Record
	file    *format.File
}

func (c chunk) Decode(v decode.Visitor) {
	for _, r := range c.records {
		if !r.Attrs.IsControl() {
			jsonlog.DecodeOne(r.Value, *c.file, r.Offset, v)
		}
	}
}

func (chunk) End() decode.Position { return decode.Position{} }
