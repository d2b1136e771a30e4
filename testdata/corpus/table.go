package corpus

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/ulikunitz/xz"
)

// Table reads an index in the data folder: unquoted, tab-separated rows under a
// header line, perhaps compressed with xz. Each row is keyed by column name.
func Table(t testing.TB, name string) []map[string]string {
	t.Helper()
	file, err := os.Open(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var content io.Reader = file
	if strings.HasSuffix(name, ".xz") {
		if content, err = xz.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	text, err := io.ReadAll(content)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\r\n"), "\n")
	columns := strings.Split(lines[0], "\t")
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.SplitN(line, "\t", len(columns)) {
			row[columns[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}
