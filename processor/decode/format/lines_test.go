package format

import (
	"maps"
	"testing"
)

func TestCutLinesHoldsBackAPartialLineUntilTheEnd(t *testing.T) {
	data := []byte("a\nb\nc")
	if cut := CutLines(data, false, nil); cut.Bytes != 4 || cut.Lines != 2 {
		t.Errorf("growing: %+v", cut)
	}
	if cut := CutLines(data, true, nil); cut.Bytes != 5 || cut.Lines != 3 {
		t.Errorf("final: %+v", cut)
	}
}

func TestLinesAreTrimmedAndBlankOnesStillCount(t *testing.T) {
	got := map[int64]string{}
	for number, line := range (Block{Data: []byte(ByteOrderMark + "a\r\n \t\r\n\x00\x00b\t\n\x1a"), FirstLine: 5}).Lines() {
		got[number] = string(line)
	}
	if want := map[int64]string{5: "a", 7: "b\t"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
