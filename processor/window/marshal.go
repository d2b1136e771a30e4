package window

import (
	"encoding/binary"
	"errors"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mlscore/prepare"
	"github.com/valence-siem/valence/processor/codec"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/hybrid"
)

// A stored pane is words, and then parts that each begin with their length.
// A scan can spill a pane for each connection, which is too many for reflection.
const paneWords, paneParts = 5, 6

// rare is what most panes of network logs lack.
type rare struct {
	Signatures []*hybrid.Signature `cbor:",omitempty"`
	Values     prepare.Counts      `cbor:",omitempty"`
	Evidence   evidence.Set        `cbor:",omitempty"`
	Activity   evidence.Activity   `cbor:",omitzero"`
}

var errDamagedPane = errors.New("a stored pane is damaged")

// MarshalBinary implements encoding.BinaryMarshaler.
func (p *Pane) MarshalBinary() ([]byte, error) {
	le := binary.LittleEndian
	features, featuresErr := p.Features.MarshalBinary()
	rest, err := p.marshalRare()
	connections := make([]byte, 0, 8*len(p.Hybrid.Connections))
	for _, c := range p.Hybrid.Connections {
		connections = le.AppendUint64(connections, uint64(c))
	}
	parts := [paneParts][]byte{[]byte(p.Entity.Name), []byte(p.Host), features, p.Traffic.Pack(), connections, rest}
	const usualBytes = 256
	out := make([]byte, 0, usualBytes+len(features)+len(rest))
	for _, word := range [paneWords]int64{int64(p.Entity.Family), int64(p.Start), p.Events, int64(p.First), int64(p.Last)} {
		out = le.AppendUint64(out, uint64(word))
	}
	for _, part := range parts {
		out = append(le.AppendUint32(out, uint32(len(part))), part...)
	}
	return out, errors.Join(featuresErr, err)
}

func (p *Pane) marshalRare() ([]byte, error) {
	if len(p.Hybrid.Signatures)+len(p.Values)+len(p.Evidence)+p.Activity.Bytes() == 0 {
		return nil, nil
	}
	return codec.Marshal(&rare{p.Hybrid.Signatures, p.Values, p.Evidence, p.Activity})
}

// UnmarshalBinary replaces p.
func (p *Pane) UnmarshalBinary(data []byte) error {
	le := binary.LittleEndian
	parts, ok := cutParts(data[min(len(data), 8*paneWords):])
	if !ok {
		return errDamagedPane
	}
	word := func(i int) evidence.Millis { return evidence.Millis(le.Uint64(data[8*i:])) }
	name, host, features, flows, connections, rest := string(parts[0]), parts[1], parts[2], parts[3], parts[4], parts[5]
	*p = Pane{Key: Key{evidence.Entity{Family: mappings.Family(word(0)), Name: name}, word(1)}, Host: name, Events: int64(word(2)), First: word(3), Last: word(4)}
	if string(host) != name {
		p.Host = string(host)
	}
	for ; len(connections) >= 8; connections = connections[8:] {
		p.Hybrid.Connections = append(p.Hybrid.Connections, hybrid.Connection(le.Uint64(connections)))
	}
	return errors.Join(p.Features.UnmarshalBinary(features), p.Traffic.Unpack(flows), p.unmarshalRare(rest))
}

func cutParts(data []byte) (parts [paneParts][]byte, ok bool) {
	for i := range parts {
		if len(data) < 4 || uint64(len(data)-4) < uint64(binary.LittleEndian.Uint32(data)) {
			return parts, false
		}
		end := 4 + int(binary.LittleEndian.Uint32(data))
		parts[i], data = data[4:end], data[end:]
	}
	return parts, len(data) == 0
}

func (p *Pane) unmarshalRare(data []byte) error {
	if len(data) == 0 {
		return nil
	}
	var r rare
	err := codec.Unmarshal(data, &r)
	p.Hybrid.Signatures, p.Values, p.Evidence, p.Activity = r.Signatures, r.Values, r.Evidence, r.Activity
	return err
}
