package live

import (
	"context"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/codec"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/sink"
	"github.com/valence-siem/valence/processor/state"
)

// published is an alert as the sink has it.
type published struct {
	Start  evidence.Millis
	Digest uint64
}

// The publisher keeps the sink's documents equal to the tracks' episodes.
//
// A restart reads again from the last checkpoint, in other batches, and may never
// remake an alert that a late event then superseded. So each new alert's id is
// saved before it is written; those that a restart does not remake are orphans.
type publisher struct {
	sink          sink.Sink
	store         *state.Store
	ranker        alert.Ranker
	batch         sink.Batch
	occurrences   alert.Occurrences
	counted       []occurrence // since the last checkpoint
	countedBefore uint64       // how many were counted before those
	entries       []uint64     // the keys of the saved counts
	announced     []string     // ids saved since the last checkpoint
	orphans       map[string]evidence.Millis

	// A late event can supersede a correlation's firing too.
	firings          map[string]firingChange // not yet published
	announcedFirings []string
	orphanFirings    map[string]evidence.Millis
}

type occurrence struct {
	_      struct{} `cbor:",toarray"`
	Digest uint64
	Count  uint32
}

func newPublisher(o Options) *publisher {
	return &publisher{
		sink: o.Sink, store: o.State, ranker: o.Engine.Ranker, orphans: map[string]evidence.Millis{},
		firings: map[string]firingChange{}, orphanFirings: map[string]evidence.Millis{},
	}
}

func (p *publisher) addMatches(ctx context.Context, labelled []*alert.Labelled) error {
	for _, event := range labelled {
		before := p.occurrences.Next(event.Digest)
		p.counted = append(p.counted, occurrence{Digest: event.Digest, Count: before + 1})
		for _, m := range event.Matches(before) {
			p.batch.Add(m.Encode(&p.batch))
		}
		if p.batch.Full() {
			if err := p.batch.Flush(ctx, p.sink); err != nil {
				return err
			}
		}
	}
	return nil
}

// publish writes the alerts that have changed, and all else that is waiting.
func (p *publisher) publish(ctx context.Context, stale []*track) error {
	announcements, err := p.queueFirings()
	if err != nil {
		return err
	}
	for _, t := range stale {
		for _, episode := range p.update(t) {
			start, err := codec.Marshal(&episode.Start)
			if err != nil {
				return err
			}
			delete(p.orphans, episode.ID)
			p.announced = append(p.announced, episode.ID)
			announcements = append(announcements, state.Change{Bucket: announcedBucket, Key: []byte(episode.ID), Value: start})
		}
	}
	if len(announcements) > 0 {
		if err := p.store.Commit(announcements); err != nil {
			return err
		}
	}
	return p.batch.Flush(ctx, p.sink)
}

// update queues what differs between a track and the sink, and returns the new episodes.
func (p *publisher) update(t *track) (added []*alert.Episode) {
	before, closed := t.Published, len(t.closed)
	t.Published = map[string]published{}
	for i, episode := range slices.Concat(t.closed, t.Open()) {
		doc := p.ranker.Rank(t.Entity, episode).Encode(&p.batch)
		current := published{episode.Start, xxh3.Hash(doc.Body)}
		old, known := before[episode.ID]
		if !known {
			added = append(added, episode)
		}
		if old != current {
			p.batch.Add(doc)
		}
		if i >= closed {
			t.Published[episode.ID] = current
		}
		delete(before, episode.ID)
	}
	t.closed = nil
	for id, superseded := range before {
		p.remove(id, superseded.Start)
	}
	return added
}

func (p *publisher) remove(id string, start evidence.Millis) {
	p.batch.Add(sink.Document{Kind: sink.Alert, ID: id, Time: start.Time()})
}

// dropOrphans is called once the logs have been read to their ends.
func (p *publisher) dropOrphans() {
	for id, start := range p.orphans {
		p.remove(id, start)
		p.announced = append(p.announced, id)
	}
	clear(p.orphans)
	p.dropOrphanFirings()
}
