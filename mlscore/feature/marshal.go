package feature

import (
	"errors"
	"fmt"

	"github.com/fxamacker/cbor/v2"
)

// Version changes whenever an event's features do, masking included. Stored
// counts and the models fitted on them are of no use across versions.
const Version = 2

type storedCounts struct {
	_        struct{} `cbor:",toarray"`
	Version  int
	Entity   uint32
	Minute   int64
	Features []storedFeature
}

type storedFeature struct {
	_     struct{} `cbor:",toarray"`
	Group Group
	Count uint32
	Name  string
}

// MarshalBinary gives equal bytes for equal counts.
func (c Counts) MarshalBinary() ([]byte, error) {
	stored := storedCounts{Version: Version, Entity: c.origin.Entity, Minute: c.origin.Minute}
	c.open()
	stored.Features = make([]storedFeature, len(c.features))
	for i, f := range c.features {
		stored.Features[i] = storedFeature{Group: GroupOf(f.ID), Count: f.Count, Name: f.Name()}
	}
	return cbor.Marshal(stored)
}

// UnmarshalBinary replaces c.
func (c *Counts) UnmarshalBinary(data []byte) error {
	var stored storedCounts
	if err := cbor.Unmarshal(data, &stored); err != nil {
		return fmt.Errorf("reading window features: %w", err)
	}
	if stored.Version != Version {
		return fmt.Errorf("the window features have version %d where this program reads %d", stored.Version, Version)
	}
	read := Counts{origin: Origin{stored.Entity, stored.Minute}, features: make([]Feature, 0, len(stored.Features))}
	for _, s := range stored.Features {
		if s.Group >= Groups || s.Count == 0 {
			return errors.New("the window features are damaged")
		}
		f := newFeature(s.Group, []byte(s.Name))
		f.Count = s.Count
		read.add(f)
	}
	*c = read
	return nil
}
