// Package state is a live run's private folder: one versioned, locked key-value
// file that changes atomically, and the documents that a sink refused.
package state

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Version is the format of the file and of every value in it.
const Version = 1

const (
	fileName     = "state.db"
	formatBucket = "format"
	versionKey   = "version"
	// lockWait lets a process that was just killed let go.
	lockWait = 2 * time.Second
)

// A Store is an open state folder, which no other process can open.
type Store struct {
	dir string
	db  *bbolt.DB
}

// A Change sets a key in a bucket, or deletes it when Value is nil.
type Change struct {
	Bucket     string
	Key, Value []byte
}

// Open opens a state folder, creating it if need be.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("state folder: %w", err)
	}
	path := filepath.Join(dir, fileName)
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockWait, FreelistType: bbolt.FreelistMapType, InitialMmapSize: mapBytes})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("another Valence is using %s\nhint: stop it, or give this one its own --state folder", dir)
	}
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	if err := checkVersion(db); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return &Store{dir, db}, nil
}

// OpenExisting is Open for a folder that a run has used. It creates nothing.
func OpenExisting(dir string) (*Store, error) {
	if _, err := os.Stat(filepath.Join(dir, fileName)); errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s is no state folder: it has no %s\nhint: give the --state that the run had", dir, fileName)
	}
	return Open(dir)
}

// checkVersion writes only to a new file, so that a run can start on a full disk.
func checkVersion(db *bbolt.DB) error {
	written, current := "", strconv.Itoa(Version)
	err := db.View(func(tx *bbolt.Tx) error {
		if format := tx.Bucket([]byte(formatBucket)); format != nil {
			written = string(format.Get([]byte(versionKey)))
		}
		return nil
	})
	switch {
	case err != nil || written == current:
		return err
	case written != "":
		return fmt.Errorf("the state has format %q, and this Valence reads format %s\nhint: run the Valence that wrote it, or a later one", written, current)
	}
	return db.Update(func(tx *bbolt.Tx) error { return apply(tx, Change{formatBucket, []byte(versionKey), []byte(current)}) })
}

// Each visits a bucket in key order. The slices are valid only during the call.
func (s *Store) Each(bucket string, visit func(key, value []byte) error) error {
	err := s.db.View(func(tx *bbolt.Tx) error {
		if b := tx.Bucket([]byte(bucket)); b != nil {
			return b.ForEach(visit)
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("reading %s from %s: %w", bucket, s.db.Path(), err)
	}
	return nil
}

// Commit makes all the changes durable, or none. It reorders them.
func (s *Store) Commit(changes []Change) error {
	// Pages split only when a transaction ends, so keys out of order would take quadratic time.
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(strings.Compare(a.Bucket, b.Bucket), bytes.Compare(a.Key, b.Key))
	})
	err := s.db.Update(func(tx *bbolt.Tx) error {
		for _, change := range changes {
			if err := apply(tx, change); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("saving %s: %w", s.db.Path(), err)
	}
	releasePages(s.db)
	return nil
}

func apply(tx *bbolt.Tx, change Change) error {
	bucket, err := tx.CreateBucketIfNotExists([]byte(change.Bucket))
	if err != nil {
		return err
	}
	if change.Value == nil {
		return bucket.Delete(change.Key)
	}
	return bucket.Put(change.Key, change.Value)
}

// Close releases the folder.
func (s *Store) Close() error { return s.db.Close() }
