package lookup

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxTitleLines is how far down the headings may stand.
const maxTitleLines = 20

// A header is the row of headings, and the way to split the rows below it.
type header struct {
	separator rune
	headings  []string
	line      int
	rest      string
}

func readColumn(text, column string) ([]string, error) {
	isColumn := func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), column) }
	h := findHeader(text, isColumn)
	index := slices.IndexFunc(h.headings, isColumn)
	if index < 0 {
		first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
		return nil, fmt.Errorf("no column is headed %q; the file begins %.80q", column, first)
	}
	if slices.ContainsFunc(h.headings[index+1:], isColumn) {
		return nil, fmt.Errorf("two columns are headed %q", column)
	}
	return h.values(index)
}

// findHeader takes the first line that has the column, split into as many cells as it allows.
func findHeader(text string, isColumn func(string) bool) (best header) {
	for number := 1; number <= maxTitleLines && best.headings == nil; number++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		for _, separator := range ",;\t|" {
			cells, _ := rowsOf(line, separator).Read()
			if len(cells) > len(best.headings) && slices.ContainsFunc(cells, isColumn) {
				best = header{separator, cells, number, text}
			}
		}
	}
	return best
}

func rowsOf(text string, separator rune) *csv.Reader {
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace, rows.ReuseRecord = separator, -1, separator != '\t', true
	return rows
}

func (h header) values(index int) ([]string, error) {
	var values []string
	for rows := rowsOf(h.rest, h.separator); ; {
		row, err := rows.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, fmt.Errorf("line %d: %w", h.line+bad.StartLine, bad.Err)
		}
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if strings.TrimSpace(strings.Join(row[min(len(row), len(h.headings)):], "")) != "" {
			line, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d has more cells than there are headings; quote a value that holds %q", h.line+line, h.separator)
		}
		if index < len(row) && strings.TrimSpace(row[index]) != "" && !slices.Equal(row, h.headings) {
			values = append(values, strings.Clone(strings.TrimSpace(row[index])))
		}
	}
}
