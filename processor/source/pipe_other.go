//go:build !linux

package source

import "io"

func widenPipe(io.Reader) {}
