package live

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/codec"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/state"
)

// The state's buckets, and their keys.
const (
	runBucket         = "run"         // the keys below
	progressBucket    = "progress"    // input name
	tracksBucket      = "tracks"      // track id
	panesBucket       = "panes"       // minute, track id
	announcedBucket   = "announced"   // alert id
	groupsBucket      = "groups"      // group id
	cellsBucket       = "cells"       // time, group id, step, lane
	firingsBucket     = "firings"     // the id of a match that was written or deleted
	occurrencesBucket = "occurrences" // how many events were counted before the entry

	scheduleKey  = "schedule"
	sampleKey    = "sample"
	baselinesKey = "baselines"
)

// Checkpoint saves progress and all that follows from it. The sink has by now
// stored all that Step has read.
func (r *Runner) Checkpoint() error {
	var c changes
	for _, s := range r.intake.sources {
		if progress := s.Progress(); !bytes.Equal(progress, s.saved) {
			s.saved = progress
			c.list = append(c.list, state.Change{Bucket: progressBucket, Key: []byte(s.name), Value: progress})
		}
	}
	for t := range r.tracks.unsaved {
		c.saveTrack(t)
	}
	clear(r.tracks.unsaved)
	c.saveGroups(r.groups)
	c.savePublisher(r.publisher)
	c.saveLearner(r.learner)
	r.savedAt = r.Now()
	if c.err != nil || len(c.list) == 0 {
		return c.err
	}
	return r.State.Commit(c.list)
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

// paneKey starts with the minute, so that a checkpoint's panes share pages.
func paneKey(minute evidence.Millis, trackID uint64) []byte {
	return binary.BigEndian.AppendUint64(numberKey(uint64(minute)), trackID)
}

func (c *changes) saveTrack(t *track) {
	if t.finished {
		c.delete(tracksBucket, numberKey(t.id))
	} else {
		put(c, tracksBucket, numberKey(t.id), t)
	}
	for minute := range t.changedPanes {
		if i := t.Panes.From(minute); i < len(t.Panes) && t.Panes[i].Start == minute {
			put(c, panesBucket, paneKey(minute, t.id), t.Panes[i])
		} else {
			c.delete(panesBucket, paneKey(minute, t.id))
		}
	}
	t.changedPanes = nil
}

func (c *changes) savePublisher(p *publisher) {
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
