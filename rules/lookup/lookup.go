// Package lookup reads the values of a named list from a text or CSV file.
package lookup

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

const (
	maxFileBytes = 64 << 20
	maxValues    = 2_000_000
)

// Read returns a file's lines, or with a column's name that column of a table.
// Values are trimmed, and blank ones left out.
func Read(path, column string) ([]string, error) {
	text, err := readText(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case err != nil:
		return nil, err
	case strings.Count(text, "\n") > maxValues:
		return nil, fmt.Errorf("the file has over %d lines", maxValues)
	case column != "":
		return readColumn(text, column)
	case extension == ".csv" || extension == ".tsv":
		return nil, errors.New("a table needs column: with the heading of the values; name a plain list .txt")
	}
	var values []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			values = append(values, line)
		}
	}
	return values, nil
}

func readText(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxFileBytes {
		return "", fmt.Errorf("the file is over %d MiB", maxFileBytes>>20)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return "", fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", number)
		}
	}
	return norm.NFC.String(text), nil // macOS may save é as two characters, where logs have one
}
