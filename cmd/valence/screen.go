package main

import (
	"os"

	"golang.org/x/term"
)

const (
	defaultRows = 20
	pipeWidth   = 120
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func screenWidth(inAPipe int) int {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return width
	}
	return inAPipe
}
