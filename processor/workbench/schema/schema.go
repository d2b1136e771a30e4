// Package schema is the JSON Schema of expression rule files, for editors.
package schema

import (
	_ "embed" // for the schema
	"io"
)

//go:embed rules.schema.json
var text string

// Write prints the schema.
func Write(w io.Writer) error {
	_, err := io.WriteString(w, text)
	return err
}
