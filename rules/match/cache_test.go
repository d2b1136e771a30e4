package match

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestCacheIsBoundedAndNeverWrong(t *testing.T) {
	var c cache
	for i := range int32(30_000) {
		text := strings.Repeat("x", 100) + strconv.Itoa(int(i))
		_, found, vacancy := c.find(1, text)
		if found {
			t.Fatalf("found text %d before it was stored", i)
		}
		c.store(vacancy, 1, text, []int32{i})
		if atoms, _, _ := c.find(1, text); !slices.Equal(atoms, []int32{i}) {
			t.Fatalf("text %d gave %v", i, atoms)
		}
		if _, found, _ := c.find(1+cacheSlots, text); found {
			t.Fatal("another owner of the same slot got the answer")
		}
		if len(c.texts) > cacheTextBytes {
			t.Fatalf("the cache holds %d bytes", len(c.texts))
		}
	}
}
