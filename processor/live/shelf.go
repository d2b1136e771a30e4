package live

import (
	"encoding/binary"
	"errors"

	"github.com/klauspost/compress/snappy"

	"github.com/valence-siem/valence/processor/codec"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/state"
	"github.com/valence-siem/valence/processor/window"
)

const tracksPerShelf = 64

// A shelf is one minute's panes of neighbouring tracks. They are saved as one
// compressed value, since hosts do much the same. A sealed pane stays on its
// shelf, unread, until the shelf changes or has no open pane left.
type shelf struct {
	minute evidence.Millis
	first  uint64 // track id
}

type shelvedPane struct {
	_     struct{} `cbor:",toarray"`
	Track uint64
	Pane  *window.Pane
}

func shelfOf(trackID uint64, minute evidence.Millis) shelf {
	return shelf{minute, trackID / tracksPerShelf * tracksPerShelf}
}

// key starts with the minute, so that a checkpoint's shelves share pages.
func (s shelf) key() []byte {
	return binary.BigEndian.AppendUint64(numberKey(uint64(s.minute)), s.first)
}

func (ts *tracks) panesOn(s shelf) (panes []shelvedPane) {
	for id := s.first; id < s.first+tracksPerShelf; id++ {
		if t := ts.byID[id]; t != nil {
			if i := t.Panes.From(s.minute); i < len(t.Panes) && t.Panes[i].Start == s.minute {
				panes = append(panes, shelvedPane{Track: id, Pane: t.Panes[i]})
			}
		}
	}
	return panes
}

func (c *changes) saveShelves(ts *tracks) {
	for s := range ts.thinned {
		if len(ts.panesOn(s)) == 0 {
			c.delete(panesBucket, s.key())
		}
	}
	for s := range ts.changed {
		if panes := ts.panesOn(s); len(panes) > 0 {
			encoded, err := codec.Marshal(&panes)
			// The encoder's buffer is as large as its input.
			packed := append([]byte(nil), snappy.Encode(nil, encoded)...)
			c.list, c.err = append(c.list, state.Change{Bucket: panesBucket, Key: s.key(), Value: packed}), errors.Join(c.err, err)
		}
	}
	clear(ts.thinned)
	clear(ts.changed)
}

func (ts *tracks) restoreShelf(_, packed []byte) error {
	encoded, err := snappy.Decode(nil, packed)
	if err != nil {
		return errDamaged
	}
	var panes []shelvedPane
	if err := codec.Unmarshal(encoded, &panes); err != nil {
		return err
	}
	for _, p := range panes {
		if p.Pane == nil {
			return errDamaged
		}
		if t := ts.byID[p.Track]; t != nil && p.Pane.Start >= t.Sealed {
			ts.packer.Pack(&p.Pane.Features)
			t.Panes.Add(p.Pane)
		}
	}
	return nil
}
