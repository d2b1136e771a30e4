package follow

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestFileRewrittenWhileOpenIsNotIdentified(t *testing.T) {
	s := newSite(t)
	s.add("a", 2)
	c, err := openContent(s.path("a"))
	s.must(err)
	defer c.close()
	h, err := readHead(c)
	s.must(err)
	s.add("a", 1)
	s.must(h.confirm(c))
	s.must(os.WriteFile(s.path("a"), []byte(s.records(3)), 0o644))
	if err := h.confirm(c); !errors.Is(err, errMoved) {
		t.Errorf("other records: %v", err)
	}
	s.must(os.WriteFile(s.path("a"), []byte(gzipped(s.records(3))), 0o644))
	if _, err := readHead(c); !errors.Is(err, errMoved) {
		t.Errorf("an archive: %v", err)
	}
}

func TestArchiveCutAnywhereReadsAsABeginning(t *testing.T) {
	s := newSite(t)
	buffer := make([]byte, 1<<16)
	for _, records := range []int{1, 40} {
		text := s.records(records)
		for _, packed := range []string{gzipped(text), string(zstd.EncodeTo(nil, []byte(text)))} {
			for cut := 4; cut <= len(packed); cut++ {
				s.must(os.WriteFile(s.path("a"), []byte(packed[:cut]), 0o644))
				c, err := openContent(s.path("a"))
				s.must(err)
				n, _ := c.ReadAt(buffer, 0)
				c.close()
				whole := cut == len(packed)
				if !strings.HasPrefix(text, string(buffer[:n])) || whole && n != len(text) || n > 0 && c.complete() != whole {
					t.Fatalf("%d of %d bytes of %q gave %q, then %v", cut, len(packed), packed[:2], buffer[:n], c.end)
				}
			}
		}
	}
}
