package modelfile

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type toy struct {
	Names   map[string]int
	Weights []byte
}

func toyFormat() Format { return Format{"toy", 2} }

func someToy() toy { return toy{map[string]int{"a": 1, "b": 2, "c": 3}, []byte{4, 5}} }

func encode[T any](t testing.TB, f Format, content T) []byte {
	t.Helper()
	file, err := Encode(f, content)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEqualContentGivesEqualFilesThatReadBack(t *testing.T) {
	file := encode(t, toyFormat(), someToy())
	for range 10 {
		if !bytes.Equal(file, encode(t, toyFormat(), someToy())) {
			t.Fatal("two encodings differ")
		}
	}
	if got, err := Decode[toy](toyFormat(), file); err != nil || !cmp.Equal(got, someToy()) {
		t.Errorf("read %v, %v", got, err)
	}
}

func TestEveryCutAndFlippedBitIsRefused(t *testing.T) {
	file := encode(t, toyFormat(), someToy())
	for bit := range 8 * len(file) {
		flipped, want := slices.Clone(file), ErrDamaged
		flipped[bit/8] ^= 1 << (bit % 8)
		if bit/8 < len(magic) {
			want = ErrNotModel
		}
		for _, damaged := range [][]byte{flipped, file[:bit/8]} {
			if _, err := Decode[toy](toyFormat(), damaged); !errors.Is(err, want) {
				t.Fatalf("bit %d: error %v, want %v", bit, err, want)
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	// A zstd frame that declares 1 TiB of content.
	const bomb = "valence-model toy 2\n\x28\xb5\x2f\xfd\xc0\x00\x00\x00\x00\x00\x00\x01\x00\x00\x01\x00\x00"
	for _, tc := range []struct {
		file []byte
		want error
		text string
	}{
		{encode(t, Format{"toy", 21}, someToy()), ErrFormat, `holds "toy 21" where this program reads "toy 2"`},
		{encode(t, Format{"other", 2}, someToy()), ErrFormat, `holds "other 2"`},
		{encode(t, toyFormat(), "text"), ErrDamaged, "train a new one"},
		{seal([]byte(bomb)), ErrDamaged, "exceeds"},
	} {
		if _, err := Decode[toy](toyFormat(), tc.file); !errors.Is(err, tc.want) || !strings.Contains(err.Error(), tc.text) {
			t.Errorf("error %v, want %v with %q", err, tc.want, tc.text)
		}
	}
}

// FuzzDecode seals its input, so as to reach what lies behind the checksum.
func FuzzDecode(f *testing.F) {
	file := encode(f, toyFormat(), someToy())
	f.Add(file[:len(file)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		content, err := Decode[toy](toyFormat(), seal(slices.Clone(body)))
		if err != nil {
			return
		}
		if again, err := Decode[toy](toyFormat(), encode(t, toyFormat(), content)); err != nil || !cmp.Equal(content, again) {
			t.Fatalf("no round trip: %v", err)
		}
	})
}
