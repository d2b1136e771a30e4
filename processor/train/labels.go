package train

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/valence-siem/valence/mappings/attack"
)

// A label says that a host's processes and scripts in a span of time are an attack.
type label struct {
	host       string // folded; empty for every host
	start, end time.Time
	program    string // empty for every program
	techniques []string
	origin     string // file and line
}

// readLabels reads a table of labels, parted by tabs, commas or semicolons. Times
// with no zone of their own are in zone.
func readLabels(path string, zone *time.Location) ([]label, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("labels: %w", err)
	}
	content, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	lines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(content))
	table := csv.NewReader(strings.NewReader(lines))
	table.FieldsPerRecord = -1
	if i := strings.IndexAny(strings.TrimSpace(lines), "\t,;"); i >= 0 {
		table.Comma = rune(strings.TrimSpace(lines)[i])
	}
	var header []string
	var labels []label
	for {
		cells, err := table.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		line, _ := table.FieldPos(0)
		origin := fmt.Sprintf("%s:%d", path, line)
		switch {
		case strings.TrimSpace(strings.Join(cells, "")) == "":
		case header == nil:
			header, err = parseHeader(cells)
		default:
			var l label
			l, err = parseLabel(header, cells, zone)
			l.origin = origin
			labels = append(labels, l)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", origin, err)
		}
	}
	if len(labels) == 0 {
		return nil, fmt.Errorf("%s: the file holds no labels", path)
	}
	return labels, nil
}

func parseHeader(cells []string) ([]string, error) {
	for i, cell := range cells {
		cells[i] = strings.ToLower(strings.TrimSpace(cell))
	}
	has := func(name string) bool { return slices.Contains(cells, name) }
	if timed := has("time") || has("start") && has("end"); !timed || !has("technique") {
		return nil, errors.New("the first row must name the columns\n" +
			"hint: use host, start, end and technique, or time, host and technique")
	}
	return cells, nil
}

func parseLabel(header, cells []string, zone *time.Location) (label, error) {
	if len(cells) > len(header) && strings.TrimSpace(strings.Join(cells[len(header):], "")) != "" {
		return label{}, fmt.Errorf("the row has %d cells under %d columns\nhint: part several techniques with spaces", len(cells), len(header))
	}
	cell := func(name string) string {
		if i := slices.Index(header, name); i >= 0 && i < len(cells) {
			return strings.TrimSpace(cells[i])
		}
		return ""
	}
	l := label{host: foldHost(cell("host")), program: cell("program")}
	var startErr, endErr error
	l.start, startErr = parseTime(cmp.Or(cell("start"), cell("time")), zone)
	l.end, endErr = parseTime(cmp.Or(cell("end"), cell("time")), zone)
	if err := cmp.Or(startErr, endErr); err != nil {
		return label{}, err
	}
	if l.end.Before(l.start) {
		return label{}, errors.New("the label ends before it starts")
	}
	l.end = endOfLastDigit(l.end)
	for id := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(cell("technique"))) {
		t, ok := attack.Lookup(id)
		if !ok {
			return label{}, fmt.Errorf("%q is no technique of ATT&CK %s\nhint: write an id such as T1003.001", id, attack.Version)
		}
		l.techniques = append(l.techniques, t.ID)
	}
	return l, nil
}

func parseTime(s string, zone *time.Location) (time.Time, error) {
	iso := strings.Replace(strings.ToUpper(s), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05"} {
		if t, err := time.ParseInLocation(layout, iso, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is no time\nhint: write it as 2025-03-01T09:30:00Z", s)
}

// endOfLastDigit makes a time that was cut to a second, millisecond or
// microsecond cover all of it, since logs are stamped more finely than labels.
func endOfLastDigit(t time.Time) time.Time {
	for unit := time.Second; unit > time.Nanosecond; unit /= 1000 {
		if time.Duration(t.Nanosecond())%unit == 0 {
			return t.Add(unit - time.Nanosecond)
		}
	}
	return t
}

// foldHost drops case and the domain, which a person and a log seldom write alike.
func foldHost(host string) string {
	if _, err := netip.ParseAddr(host); err != nil {
		host, _, _ = strings.Cut(host, ".")
	}
	return strings.ToLower(host)
}
