package classify

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestFewNumbersKeepTheirOwnCodes(t *testing.T) {
	_, codes := binColumn(Column{Numbers: []float64{5, math.NaN(), 1, math.Nextafter(1, 2), math.Inf(1), math.Inf(-1), 1}})
	if want := []uint8{3, missing, 1, 2, 3, 1, 1}; !slices.Equal(codes, want) {
		t.Errorf("codes %v, want %v", codes, want)
	}
}

func TestFrequentNumberLeavesTheBinsToTheOthers(t *testing.T) {
	numbers := make([]float64, 20000)
	for i := range 1000 {
		numbers[len(numbers)-1000+i] = float64(i + 1)
	}
	b, codes := binColumn(Column{Numbers: numbers})
	if !slices.IsSorted(codes) || b.codes() < 230 || !b.valid() || b.code(Value{Number: 1}) != 2 {
		t.Errorf("%d codes, edges %v", b.codes(), b.Edges)
	}
}

func TestRarestCategoriesCountAsMissing(t *testing.T) {
	categories := []string{"z", "z", "\xff", "\xff"}
	for i := range 300 {
		categories = append(categories, strconv.Itoa(1000+i))
	}
	b, codes := binColumn(Column{Categories: categories})
	if b.codes() != 256 || codes[0] == missing || codes[2] == missing || codes[len(codes)-1] != missing {
		t.Errorf("%d codes: %v", b.codes(), codes)
	}
	if _, err := reload(t, &Model{content{Columns: []binning{b}}}); err != nil {
		t.Errorf("a category that is not UTF-8 spoils the file: %v", err)
	}
}

func TestPrepareNamesWhatIsWrong(t *testing.T) {
	for want, columns := range map[string][]Column{
		"no feature columns":         nil,
		"over the limit":             make([]Column, MaxColumns+1),
		`"b" has 0 rows where "a" h`: {{Name: "a", Numbers: []float64{1}}, {Name: "b"}},
	} {
		if _, err := Prepare(columns); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
