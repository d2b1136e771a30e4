package live

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/valence-siem/valence/processor/codec"
	"github.com/valence-siem/valence/processor/state"
)

// restore reads back what Checkpoint saved.
func (r *Runner) restore() error {
	if r.State == nil {
		return nil
	}
	defer r.tracks.weigh()
	return errors.Join(
		r.State.Each(runBucket, r.restoreRun),
		r.State.Each(progressBucket, func(name, progress []byte) error {
			r.progress[string(name)] = bytes.Clone(progress)
			return nil
		}),
		state.EachValue(r.State, tracksBucket, func(key []byte, t *track) error {
			if len(key) != 8 || t.Timeline == nil {
				return state.ErrDamaged
			}
			t.id, t.heardAt, t.Shape = binary.BigEndian.Uint64(key), r.Now(), r.Engine.Shape
			r.tracks.byEntity[t.Entity] = append(r.tracks.byEntity[t.Entity], t)
			t.saved, r.tracks.byID[t.id] = true, t
			return nil
		}),
		r.State.Each(panesBucket, r.tracks.restoreShelf),
		state.EachValue(r.State, announcedBucket, func(id []byte, orphan *published) error {
			r.publisher.orphans[string(id)] = *orphan
			return nil
		}),
		r.restoreGroups(),
		r.publisher.reviewer.restore(r.State),
		state.EachValue(r.State, occurrencesBucket, r.publisher.restoreOccurrences),
	)
}

func (r *Runner) restoreRun(key, value []byte) error {
	l := r.learner
	switch name := string(key); {
	case name == firstStartKey:
		r.begun = true
		return codec.Unmarshal(value, &r.firstStart)
	case name == lastTrackKey:
		return codec.Unmarshal(value, &r.tracks.nextID)
	case !l.learns:
	case name == scheduleKey:
		return codec.Unmarshal(value, &l.schedule)
	case name == sampleKey:
		return codec.Unmarshal(value, &l.Sample)
	case name == baselinesKey:
		return codec.Unmarshal(value, &l.fits)
	}
	return nil
}

func (p *publisher) restoreOccurrences(key []byte, counted *[]occurrence) error {
	if len(key) != 8 {
		return state.ErrDamaged
	}
	for _, o := range *counted {
		p.occurrences.Set(o.Digest, o.Count)
	}
	before := binary.BigEndian.Uint64(key)
	p.entries, p.countedBefore = append(p.entries, before), before+uint64(len(*counted))
	return nil
}
