package decode

import (
	"io"

	"github.com/valence-siem/valence/processor/decode/format"
)

// Holds reports whether reading can go on from a position in a file that is
// rewritten in place. It returns io.EOF if the file has not been written that far.
func Holds(f io.ReaderAt, at Position) (bool, error) {
	if len(at.State) == 0 {
		return false, nil
	}
	r := Follow(f, "", at, Options{})
	if err := r.restore(); err != nil {
		return false, err
	}
	if bookmark, ok := r.splitter.(format.Bookmark); ok {
		return bookmark.Holds(f)
	}
	return false, nil
}
