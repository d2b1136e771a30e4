// Package builtin holds the detection rules that ship inside the program.
package builtin

import "embed"

// Files has one expression rule per file, in folders named for the log source.
//
//go:embed definitions windows zeek
var Files embed.FS

// DefinitionsFolder holds the lists and conditions that rules share.
const DefinitionsFolder = "definitions/"
