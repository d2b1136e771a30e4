package format

import "io"

// A Bookmark is a Rereader that knows its place by content, as offsets cannot tell it.
type Bookmark interface {
	// Holds reports whether the last record that was cut is in this file. It
	// returns io.EOF if the file has not been written that far.
	Holds(file io.ReaderAt) (bool, error)
}
