package feature

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Version changes whenever an event's features do, masking included. Stored
// counts and the models fitted on them are of no use across versions.
const Version = 2

// Counts are packed by hand, since a large scan reads tens of millions of features back from disk.
const (
	headerBytes    = 14 // the version, the entity and the minute
	featureBytes   = 6  // the group, the count and the length of the name, which follows
	usualNameBytes = 32
)

var errDamaged = errors.New("the window features are damaged")

// MarshalBinary gives equal bytes for equal counts.
func (c Counts) MarshalBinary() ([]byte, error) {
	be, features := binary.BigEndian, c.Features()
	out := be.AppendUint16(make([]byte, 0, headerBytes+len(features)*(featureBytes+usualNameBytes)), Version)
	out = be.AppendUint64(be.AppendUint32(out, c.origin.Entity), uint64(c.origin.Minute))
	for _, f := range features {
		out = be.AppendUint32(append(out, byte(GroupOf(f.ID))), f.Count)
		out = append(append(out, byte(len(f.Name()))), f.Name()...)
	}
	return out, nil
}

// UnmarshalBinary replaces c.
func (c *Counts) UnmarshalBinary(data []byte) error {
	be := binary.BigEndian
	if len(data) < headerBytes {
		return errDamaged
	}
	if err := checkVersion(int(be.Uint16(data))); err != nil {
		return err
	}
	read := Counts{origin: Origin{be.Uint32(data[2:]), int64(be.Uint64(data[6:]))}}
	read.features = make([]Feature, 0, len(data)/(featureBytes+usualNameBytes))
	for data = data[headerBytes:]; len(data) > 0; {
		if len(data) < featureBytes {
			return errDamaged
		}
		group, count, end := Group(data[0]), be.Uint32(data[1:]), featureBytes+int(data[5])
		if group >= Groups || count == 0 || len(data) < end {
			return errDamaged
		}
		f := newFeature(group, data[featureBytes:end])
		f.Count, data = count, data[end:]
		if n := len(read.features); n > 0 && read.features[n-1].ID >= f.ID {
			return errDamaged
		}
		read.features = append(read.features, f)
	}
	read.features = trimGroups(read.features)
	*c = read
	return nil
}

func checkVersion(stored int) error {
	if stored != Version {
		return fmt.Errorf("the window features have version %d where this program reads %d", stored, Version)
	}
	return nil
}
