package live

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"sync"
	"time"

	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/codec"
	"github.com/valence-siem/valence/processor/state"
)

// The state's buckets, and their keys.
const (
	runBucket         = "run"         // the keys below
	progressBucket    = "progress"    // input name
	tracksBucket      = "tracks"      // track id
	panesBucket       = "panes"       // minute, first track id
	announcedBucket   = "announced"   // alert id
	groupsBucket      = "groups"      // group id
	cellsBucket       = "cells"       // time, group id, step, lane
	firingsBucket     = "firings"     // the id of a match that was written or deleted
	occurrencesBucket = "occurrences" // how many events were counted before the entry

	firstStartKey = "first start"
	lastTrackKey  = "last track"
	scheduleKey   = "schedule"
	sampleKey     = "sample"
	baselinesKey  = "baselines"
)

// Checkpoint saves progress and all that follows from it. The sink has by now
// stored all that Step has read.
func (r *Runner) Checkpoint(ctx context.Context) error {
	began := r.Now()
	var c, shelves changes
	var shelving sync.WaitGroup
	shelving.Go(func() { shelves.saveShelves(r.tracks) })
	c.saveProgress(r.intake.sources)
	c.saveTracks(r.tracks)
	c.saveGroups(r.groups)
	c.savePublisher(r.publisher)
	c.saveLearner(r.learner)
	shelving.Wait()
	c.list, c.err = append(c.list, shelves.list...), errors.Join(c.err, shelves.err)
	err := r.courier.save(ctx, &c)
	r.savedAt = r.Now()
	r.saveTook = r.savedAt.Sub(began)
	return err
}

// checkpointDue spaces slow checkpoints further apart, so that they take a twentieth of the time at most.
func (r *Runner) checkpointDue(now time.Time) bool {
	const restPerSave, longestRest = 20, time.Minute
	// A backlog changes many minutes, and a transaction is held in memory several times over.
	const minutes, spareShelves = 2, 256
	// Each cell is a key of its own, and reading waits for as long as they take.
	const mostCells = 16_000
	if len(r.tracks.changed) > minutes*len(r.tracks.byID)/tracksPerShelf+spareShelves || len(r.groups.unsavedCells) > mostCells {
		return true
	}
	return now.Sub(r.savedAt) >= min(max(checkpointEvery, restPerSave*r.saveTook), longestRest)
}

// begin saves the time of the first start before anything depends on it, and what
// logs there are, so that one can be found if it is rotated after an early kill.
func (r *Runner) begin(ctx context.Context) error {
	if r.begun {
		return nil
	}
	r.begun = true
	if _, err := r.intake.poll(); err != nil {
		return err
	}
	var c changes
	put(&c, runBucket, []byte(firstStartKey), &r.firstStart)
	c.saveProgress(r.intake.sources)
	return r.courier.save(ctx, &c)
}

type changes struct {
	list []state.Change
	err  error
}

func put[T any](c *changes, bucket string, key []byte, value *T) {
	encoded, err := codec.Marshal(value)
	c.list, c.err = append(c.list, state.Change{Bucket: bucket, Key: key, Value: encoded}), errors.Join(c.err, err)
}

func (c *changes) delete(bucket string, key []byte) {
	c.list = append(c.list, state.Change{Bucket: bucket, Key: key})
}

func numberKey(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func (c *changes) saveProgress(ss sources) {
	for _, s := range ss {
		if progress := s.Progress(); !bytes.Equal(progress, s.saved) {
			s.saved = progress
			c.list = append(c.list, state.Change{Bucket: progressBucket, Key: []byte(s.name), Value: progress})
		}
	}
}

func (c *changes) saveTracks(ts *tracks) {
	if len(ts.unsaved) > 0 {
		put(c, runBucket, []byte(lastTrackKey), &ts.nextID)
	}
	for t := range ts.unsaved {
		if t.saved = true; t.finished {
			c.delete(tracksBucket, numberKey(t.id))
		} else {
			put(c, tracksBucket, numberKey(t.id), t)
		}
	}
	clear(ts.unsaved)
}

func (c *changes) savePublisher(p *publisher) {
	if p.reviewer.Ledger != nil {
		c.add(p.reviewer.Checkpoint())
	}
	for _, id := range p.announced {
		c.delete(announcedBucket, []byte(id))
	}
	for _, id := range p.announcedFirings {
		c.delete(firingsBucket, []byte(id))
	}
	p.announced, p.announcedFirings = nil, nil
	if len(p.counted) == 0 {
		return
	}
	put(c, occurrencesBucket, numberKey(p.countedBefore), &p.counted)
	p.entries = append(p.entries, p.countedBefore)
	p.countedBefore += uint64(len(p.counted))
	p.counted = nil
	for len(p.entries) > 1 && p.countedBefore-p.entries[1] >= alert.RememberedEvents {
		c.delete(occurrencesBucket, numberKey(p.entries[0]))
		p.entries = p.entries[1:]
	}
}

func (c *changes) saveLearner(l *learner) {
	if l.learns && l.schedule != l.saved {
		put(c, runBucket, []byte(scheduleKey), &l.schedule)
	}
	if l.sampleUnsaved {
		put(c, runBucket, []byte(sampleKey), &l.Sample)
	}
	if l.fitUnsaved {
		put(c, runBucket, []byte(baselinesKey), &l.fits)
	}
	l.saved, l.sampleUnsaved, l.fitUnsaved = l.schedule, false, false
}
