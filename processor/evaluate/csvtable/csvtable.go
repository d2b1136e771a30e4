// Package csvtable reads CSV files with a class column into a table for the
// experiments. It finds the separator and the header by the class column's name,
// and each column's type by its values.
package csvtable

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/valence-siem/valence/mlscore/experiment"
	"github.com/valence-siem/valence/processor/decode"
)

// Options name the columns that are not features. Names may be in any case.
type Options struct {
	ClassColumn string   // empty for "class" or else "label"
	Normal      []string // the classes that are no threat; empty for "normal" and "benign"
	FoldColumn  string
	Ignore      []string
}

// A Summary says what was left out.
type Summary struct {
	Unlabelled  int      // rows with no class
	Identifiers []string // columns of times, addresses and ports
}

// Read joins files that have the same columns, in any order.
func Read(paths []string, o Options) (*experiment.Table, Summary, error) {
	b := &builder{Options: o}
	for _, path := range paths {
		if err := withText(path, func(text *bufio.Reader) error { return b.read(path, text) }); err != nil {
			return nil, Summary{}, err
		}
	}
	table, err := b.table()
	return table, b.Summary, err
}

// Holds reports whether the file at path starts with a header that has the class column.
func Holds(path string, o Options) bool {
	return withText(path, func(text *bufio.Reader) error {
		_, _, err := findHeader(text, o.classColumns())
		return err
	}) == nil
}

func (o Options) classColumns() []string {
	if o.ClassColumn == "" {
		return []string{"class", "label"}
	}
	return []string{fold(o.ClassColumn)}
}

// tidy gives one spelling to a name, which the KDD data sets end with a full stop.
func tidy(name string) string {
	return strings.TrimSuffix(strings.TrimSpace(norm.NFKC.String(name)), ".")
}

func fold(name string) string { return strings.ToLower(tidy(name)) }

func withText(path string, use func(*bufio.Reader) error) error {
	raw, err := os.Open(path)
	if err != nil {
		return err
	}
	defer raw.Close()
	content, release, err := decode.Decompress(raw)
	if err == nil {
		defer release()
		text := transform.NewReader(content, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
		err = use(bufio.NewReaderSize(&lines{from: text}, maxLineBytes))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, decode.ExplainRead(err))
	}
	return nil
}

func (b *builder) read(path string, text *bufio.Reader) error {
	separator, titleLines, err := findHeader(text, b.classColumns())
	if err != nil {
		return err
	}
	rows := newRows(text, separator)
	header, err := rows.Read()
	if err != nil {
		return err
	}
	header = slices.Clone(header)
	layout, err := b.layOut(header)
	if err != nil {
		return err
	}
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if parse, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("line %d: %w", parse.StartLine+titleLines, parse.Err)
		}
		if err != nil {
			return err
		}
		line, _ := rows.FieldPos(0)
		if isBlank(cells) || slices.Equal(cells, header) || isComment(cells, header) {
			continue
		}
		if len(cells) < layout.width || !isBlank(cells[layout.width:]) {
			return fmt.Errorf("line %d has %d cells, and the header has %d", line+titleLines, len(cells), layout.width)
		}
		b.add(layout, cells, origin{path, line + titleLines})
	}
}

func newRows(text io.Reader, separator rune) *csv.Reader {
	rows := csv.NewReader(text)
	rows.Comma, rows.FieldsPerRecord, rows.ReuseRecord, rows.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return rows
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

func isComment(cells, header []string) bool {
	return len(cells) < len(header) && strings.HasPrefix(cells[0], "#")
}

const (
	maxLineBytes  = 1 << 20
	maxTitleLines = 32
	separators    = ",;\t|"
)

// findHeader moves text to the first line that names a class column among others.
func findHeader(text *bufio.Reader, classColumns []string) (separator rune, titleLines int, err error) {
	head, err := text.Peek(maxLineBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, 0, err
	}
	first, offset := "", 0
	for line := range strings.Lines(string(head)) {
		for _, separator := range separators {
			cells, _ := newRows(strings.NewReader(line), separator).Read() // a line that does not parse is no header
			if len(cells) > 1 && slices.ContainsFunc(cells, func(cell string) bool { return slices.Contains(classColumns, fold(cell)) }) {
				_, err := text.Discard(offset)
				return separator, titleLines, err
			}
		}
		first, offset = cmp.Or(first, strings.TrimSpace(line)), offset+len(line)
		if titleLines++; titleLines > maxTitleLines {
			break
		}
	}
	if first == "" {
		return 0, 0, errors.New("the file is empty")
	}
	return 0, 0, fmt.Errorf("no header names the column %q; the file starts %.600q\nhint: name the column of classes with --class-column", classColumns[0], first)
}

// lines ends every line with one line feed, and refuses a line over the limit.
type lines struct {
	from    io.Reader
	length  int
	afterCR bool
}

func (l *lines) Read(p []byte) (kept int, err error) {
	n, err := l.from.Read(p)
	for _, c := range p[:n] {
		skip := l.afterCR && c == '\n'
		if l.afterCR = c == '\r'; skip {
			continue
		}
		if l.length++; c == '\r' || c == '\n' {
			c, l.length = '\n', 0
		}
		p[kept] = c
		kept++
	}
	if l.length > maxLineBytes {
		err = fmt.Errorf("a line is over the limit of %d bytes", maxLineBytes)
	}
	return kept, err
}
