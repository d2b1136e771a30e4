// Package csvtable reads CSV files with a class column into a table for the
// experiments. It finds the separator and the header by the class column's name,
// and each column's type by its values.
package csvtable

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/valence-siem/valence/mappings/sheet"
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
		if err := o.withSheet(path, func(table *sheet.Sheet) error { return b.read(path, table) }); err != nil {
			return nil, Summary{}, err
		}
	}
	table, err := b.table()
	return table, b.Summary, err
}

// Holds reports whether the file at path starts with a header that has the class column.
func Holds(path string, o Options) bool {
	return o.withSheet(path, func(*sheet.Sheet) error { return nil }) == nil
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

// withSheet opens a file, which may be compressed, at the first line that names a class column among others.
func (o Options) withSheet(path string, use func(*sheet.Sheet) error) error {
	raw, err := os.Open(path)
	if err != nil {
		return err
	}
	defer raw.Close()
	content, release, err := decode.Decompress(raw)
	if err == nil {
		defer release()
		var table *sheet.Sheet
		if table, err = sheet.Open(content, sheet.Layout{IsHeader: o.isHeader}); err == nil {
			err = use(table)
		}
	}
	if _, headless := errors.AsType[*sheet.NoHeaderError](err); headless {
		err = fmt.Errorf("no header names the column %q; %w\nhint: name the column of classes with --class-column", o.classColumns()[0], err)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, decode.ExplainRead(err))
	}
	return nil
}

func (o Options) isHeader(cells []string) bool {
	return len(cells) > 1 && slices.ContainsFunc(cells, func(cell string) bool { return slices.Contains(o.classColumns(), fold(cell)) })
}

func (b *builder) read(path string, table *sheet.Sheet) error {
	layout, err := b.layOut(table.Header)
	if err != nil {
		return err
	}
	return table.Each(func(row sheet.Row) error {
		switch cells := row.Cells; {
		case len(cells) < len(table.Header) && strings.HasPrefix(cells[0], "#"): // a comment
		case len(cells) < layout.width || row.Width() > layout.width:
			return fmt.Errorf("%d cells under %d columns", len(cells), layout.width)
		default:
			b.add(layout, cells, origin{path, row.Line})
		}
		return nil
	})
}
