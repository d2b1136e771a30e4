package evtx

import (
	"encoding/hex"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestValuesReadAsEventXMLShowsThem(t *testing.T) {
	for _, tc := range []struct {
		kind       valueType
		data, want string
	}{
		{typeNull, "0000", ""},
		{typeString, "6100 e900 3dd800de 0000", "aé😀"},
		{typeString, "3dd8 6100 62", "\ufffda"},
		{typeANSI, "61 80 00", "a€"},
		{typeInt8, "ff", "-1"},
		{typeUint8, "ff", "255"},
		{typeInt16, "feff", "-2"},
		{typeUint16, "feff", "65534"},
		{typeInt32, "00000080", "-2147483648"},
		{typeUint32, "00000080", "2147483648"},
		{typeInt64, "fdffffffffffffff", "-3"},
		{typeUint64, "ffffffffffffffff", "18446744073709551615"},
		{typeFloat32, "0000c03f", "1.500000"},
		{typeFloat64, "00000000000004c0", "-2.500000"},
		{typeBool, "00000000", "false"},
		{typeBool, "00000100", "true"},
		{typeBinary, "00ab", "00AB"},
		{typeGUID, "33221100 5544 7766 8899 aabbccddeeff", "{00112233-4455-6677-8899-aabbccddeeff}"},
		{typeSize, "10000000", "0x10"},
		{typeSize, "1000000001000000", "0x100000010"},
		{typeFileTime, "01803ed5deb19d01", "1970-01-01T00:00:00.0000001Z"},
		{typeFileTime, "0000000000000000", "1601-01-01T00:00:00.0000000Z"},
		{typeSystemTime, "ea07 0300 0100 0200 0900 0400 0500 7b00", "2026-03-02T09:04:05.1230000Z"},
		{typeSID, "0102 000000000005 20000000 20020000", "S-1-5-32-544"},
		{typeHex32, "00000000", "0x0"},
		{typeHex64, "e703000000000000", "0x3e7"},
		{typeHandle, "0400000000000000", "0x4"},
		{typeXML, "3c00 6100 2f00 3e00", "<a/>"},
		{typeArray | typeString, "6100 0000 0000 6200 0000", "a\n\nb"},
		{typeArray | typeANSI, "61 00 62", "a\nb"},
		{typeArray | typeUint16, "0100 0200", "1\n2"},
		{typeArray | typeBool, "01000000 00000000", "true\nfalse"},
		{typeArray | typeSize, "0100000000000000 0200000000000000", "0x1\n0x2"},
		{typeArray | typeSID, "0101 000000000005 12000000 0100 000000000001", "S-1-5-18\nS-1-1"},
		{typeUint32, "010203", "010203"},
		{typeSID, "0105 000000000005", "0105000000000005"},
	} {
		data, err := hex.DecodeString(strings.ReplaceAll(tc.data, " ", ""))
		if got := string(appendValue(nil, tc.kind, data)); got != tc.want || err != nil {
			t.Errorf("type %#x, %s: got %q (%v), want %q", tc.kind, tc.data, got, err, tc.want)
		}
	}
}

func TestUTF16AgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rare := []uint16{0x7f, 0x80, 0xe9, 0x100, 0x4e2d, 0xd83d, 0xde00, 0xffff}
	for range 5000 {
		units := make([]uint16, random.IntN(70))
		var wide []byte
		for i := range units {
			if units[i] = uint16(32 + random.IntN(90)); random.IntN(12) == 0 {
				units[i] = rare[random.IntN(len(rare))]
			}
			wide = append(wide, byte(units[i]), byte(units[i]>>8))
		}
		if got, want := string(appendUTF16([]byte("x"), wide)), "x"+string(utf16.Decode(units)); got != want {
			t.Fatalf("%x: got %q, want %q", wide, got, want)
		}
	}
}
