package classify

import (
	"errors"
	"fmt"
	"math"
)

// MaxColumns bounds a table's width.
const MaxColumns = math.MaxUint16

// A Column is one feature of every row. It is nominal if Categories is not nil.
type Column struct {
	Name       string
	Numbers    []float64 // NaN is missing
	Categories []string  // "" is missing
}

// A Table is rows whose values are reduced to one-byte codes. It never changes.
type Table struct {
	columns  []binning
	size     int
	byRow    []uint8
	byColumn [][]uint8
	starts   []int // where each column's bins begin in a histogram, then its length
}

// Prepare bins columns of equal length, without regard to any label. The table
// does not refer to the columns afterwards.
func Prepare(columns []Column) (*Table, error) {
	if len(columns) == 0 {
		return nil, errors.New("the table has no feature columns")
	}
	if len(columns) > MaxColumns {
		return nil, fmt.Errorf("the table has %d feature columns, over the limit of %d", len(columns), MaxColumns)
	}
	t := &Table{size: len(columns[0].Numbers) + len(columns[0].Categories), starts: []int{0}}
	t.byRow = make([]uint8, t.size*len(columns))
	for i, column := range columns {
		bins, codes := binColumn(column)
		if len(codes) != t.size {
			return nil, fmt.Errorf("column %q has %d rows where %q has %d", column.Name, len(codes), columns[0].Name, t.size)
		}
		for row, code := range codes {
			t.byRow[row*len(columns)+i] = code
		}
		t.columns, t.byColumn = append(t.columns, bins), append(t.byColumn, codes)
		t.starts = append(t.starts, t.starts[i]+bins.codes())
	}
	return t, nil
}

func (t *Table) row(row int32) []uint8 {
	width := len(t.columns)
	return t.byRow[int(row)*width:][:width]
}

func (t *Table) check(rows []int) error {
	for _, row := range rows {
		if row < 0 || row >= t.size {
			return fmt.Errorf("a table of %d rows has no row %d", t.size, row)
		}
	}
	return nil
}
