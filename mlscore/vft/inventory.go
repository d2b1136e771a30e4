package vft

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/valence-siem/valence/mappings/yamlfile"
)

const (
	// inventoryShare is the asset branch's share of the value where the weights give it none.
	inventoryShare = 0.15
	// unlisted is the importance of the hosts that neither file names.
	unlisted          = 0.5
	maxInventoryBytes = 32 << 20
)

// AddInventory adds the importances of an asset file: YAML by its extension, or else CSV.
func (t *Tree) AddInventory(path string) error {
	if t.Asset.Weight == 0 {
		t.Asset.Weight = (t.Known.Weight + t.Unknown.Weight + t.Precision) * inventoryShare / (1 - inventoryShare)
	}
	if !t.Asset.hasOther {
		t.Asset.other = unlisted
	}
	if ext := strings.ToLower(filepath.Ext(path)); ext == ".yml" || ext == ".yaml" {
		return t.Asset.readYAML(path)
	}
	return t.Asset.readCSV(path)
}

func (a *Assets) readYAML(path string) error {
	var listed map[string]string
	if err := yamlfile.Read(path, &listed); err != nil {
		return fmt.Errorf("%w\nhint: write one \"name: importance\" a line", err)
	}
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		if err := a.addWritten(name, listed[name]); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func (a *Assets) addWritten(name, written string) error {
	importance, ok := importanceOf(written)
	if !ok {
		return fmt.Errorf("the importance of %q is %q: write a number from 0 to 1, a percentage, or low, medium, high or critical", name, written)
	}
	return a.add(strings.TrimSuffix(strings.TrimSpace(name), "."), importance)
}

func importanceOf(written string) (float64, bool) {
	written = strings.ToLower(strings.TrimSpace(written))
	if i := slices.Index([]string{"low", "medium", "high", "critical"}, written); i >= 0 {
		return float64(i+1) / 4, true
	}
	written, percent := strings.CutSuffix(written, "%")
	number, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(written), ",", ".", 1), 64)
	if percent {
		number /= 100
	}
	return number, err == nil
}

func (a *Assets) readCSV(path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	rows := csv.NewReader(bytes.NewReader(text))
	rows.Comma, rows.Comment, rows.FieldsPerRecord, rows.LazyQuotes = separatorOf(text), '#', -1, true
	var layout *columns
	titles := 0 // the rows above the header
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			if layout == nil && titles > 0 {
				return fmt.Errorf("%s: no line names a host or ip column, and an importance column", path)
			}
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if strings.TrimSpace(strings.Join(row, "")) == "" || strings.HasPrefix(row[0], "sep=") {
			continue
		}
		isHeader := false
		if layout == nil {
			if layout, isHeader, err = columnsOf(row, titles == 0); layout == nil {
				titles++
			}
		}
		if err == nil && !isHeader {
			err = layout.add(a, row)
		}
		if err != nil {
			line, _ := rows.FieldPos(0)
			return fmt.Errorf("%s:%d: %w", path, line, err)
		}
	}
}

// separatorOf picks, from the first line that has one, the separator that a spreadsheet's locale chose.
func separatorOf(text []byte) rune {
	for line := range bytes.Lines(text) {
		for _, separator := range "\t;," {
			if line[0] != '#' && bytes.ContainsRune(bytes.TrimSpace(line), separator) {
				return separator
			}
		}
	}
	return ','
}

// columns say where a row has its asset's names, and its importance.
type columns struct {
	names      []int
	importance int
	width      int
}

// columnsOf returns no columns for a row that is a title.
func columnsOf(first []string, mayBeData bool) (c *columns, isHeader bool, err error) {
	if _, isImportance := importanceOf(first[len(first)-1]); mayBeData && len(first) == 2 && isImportance {
		return &columns{[]int{0}, 1, 2}, false, nil
	}
	c = &columns{importance: -1, width: len(first)}
	for i, heading := range first {
		switch strings.NewReplacer(" ", "", "_", "", "-", "", ".", "").Replace(strings.ToLower(strings.TrimSpace(heading))) {
		case "asset", "name", "host", "hostname", "dnshostname", "fqdn", "computer", "computername", "ip", "ipaddress", "ipv4address", "address", "network":
			c.names = append(c.names, i)
		case "importance", "criticality", "priority":
			if c.importance >= 0 {
				return nil, true, fmt.Errorf("both %q and %q could be the importance: rename one", first[c.importance], heading)
			}
			c.importance = i
		}
	}
	if len(c.names) == 0 || c.importance < 0 {
		return nil, true, nil
	}
	return c, true, nil
}

// add passes over a row with no importance, which an inventory has for the assets that nobody has rated.
func (c *columns) add(to *Assets, row []string) error {
	if len(row) > c.width && strings.TrimSpace(strings.Join(row[c.width:], "")) != "" {
		return fmt.Errorf("%d cells under %d columns: quote a cell that holds the separator", len(row), c.width)
	}
	row = append(row, make([]string, c.width)...)
	for _, i := range c.names {
		if strings.TrimSpace(row[i]) != "" && strings.TrimSpace(row[c.importance]) != "" {
			if err := to.addWritten(row[i], row[c.importance]); err != nil {
				return err
			}
		}
	}
	return nil
}

func readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)), maxInventoryBytes+1))
	if err == nil && len(text) > maxInventoryBytes {
		err = fmt.Errorf("%s: an asset file may have %d MiB at most", path, maxInventoryBytes>>20)
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), err
}
