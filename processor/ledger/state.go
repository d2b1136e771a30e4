package ledger

import (
	"errors"
	"time"

	"github.com/valence-siem/valence/processor/codec"
	"github.com/valence-siem/valence/processor/sink"
	"github.com/valence-siem/valence/processor/state"
)

// The state's buckets, and their keys.
const (
	entriesBucket = "ledger"          // alert id
	writtenBucket = "ledger: written" // kind, id
	siteBucket    = "ledger: site"    // its own name
)

var errDamaged = errors.New("the state's ledger is damaged")

func (d document) key() []byte { return append([]byte{byte(d.kind)}, d.id...) }

type changes struct {
	list []state.Change
	err  error
}

// put deletes the key when the value is nil.
func put[T any](c *changes, bucket string, key []byte, value *T) {
	change := state.Change{Bucket: bucket, Key: key}
	if value != nil {
		encoded, err := codec.Marshal(value)
		change.Value, c.err = encoded, errors.Join(c.err, err)
	}
	c.list = append(c.list, change)
}

// Checkpoint returns what has changed since the last one. The sink must by now have all that was queued.
func (l *Ledger) Checkpoint() ([]state.Change, error) {
	var c changes
	if l.unsavedSite {
		put(&c, siteBucket, []byte(siteBucket), &l.site)
	}
	for id := range l.unsavedEntries {
		put(&c, entriesBucket, []byte(id), l.entries[id])
	}
	for d := range l.unsavedWrites {
		var saved *version
		if v, held := l.written[d]; held {
			saved = &v
		}
		put(&c, writtenBucket, d.key(), saved)
	}
	l.unsavedSite = false
	clear(l.unsavedEntries)
	clear(l.unsavedWrites)
	return c.list, c.err
}

// Restore reads back what Checkpoint and Queue have had saved.
func (l *Ledger) Restore(store *state.Store, now time.Time) error {
	return errors.Join(
		store.Each(siteBucket, func(_, value []byte) error { return codec.Unmarshal(value, &l.site) }),
		store.Each(entriesBucket, func(id, value []byte) error {
			e := &entry{heardAt: now}
			if err := codec.Unmarshal(value, e); err != nil || e.Facts == nil {
				return errors.Join(errDamaged, err)
			}
			l.entries[string(id)] = e
			return nil
		}),
		store.Each(writtenBucket, func(key, value []byte) error {
			var v version
			err := codec.Unmarshal(value, &v)
			l.written[document{sink.Kind(key[0]), string(key[1:])}] = v
			return err
		}),
	)
}
