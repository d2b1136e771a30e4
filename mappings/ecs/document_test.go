package ecs

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-faster/jx"
)

func TestDocumentNestsInOrderAndReplaces(t *testing.T) {
	var d Document
	d.SetText("stale", "x")
	d.Reset()
	d.SetText("a.b", "first")
	d.SetInt("n", -3)
	d.SetTexts("a.list", []string{"x", "y"})
	d.SetText("a.b", "second")
	d.SetText("leaf", "x")
	d.SetBool("leaf.now", true)
	d.SetText("object.x", "x")
	d.SetFloat("object", 0.25)
	d.SetFloat("nan", math.NaN())
	d.SetTexts("none", nil)
	d.SetTime("at", time.Date(2024, 1, 1, 1, 0, 0, 5e6, time.FixedZone("", 7200)))
	d.SetJSON("raw", []byte("[\n{\"k\":\"\u009b\"}\r\n]"))
	d.SetJSON("broken", []byte("{"))
	want := `{"a":{"b":"second","list":["x","y"]},"n":-3,"leaf":{"now":true},"object":0.25,` +
		`"at":"2023-12-31T23:00:00.005Z","raw":[{"k":"\u009b"}],"broken":"{"}`
	if got := string(d.AppendJSON(nil)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTextIsInertOnATerminal(t *testing.T) {
	got := string(appendString(nil, "\x1b[2J\x7f\u009b\u202e\u2028\xff é😀\"\\\n"))
	if want := `"\u001b[2J\u007f\u009b\u202e\u2028� é😀\"\\\n"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzDocument(f *testing.F) {
	f.Add("a.b", "a", "\x9b\xc2\x9b\x00")
	f.Add("\xff", "\xfe", `{"a":"\u0000"}`)
	f.Add("", "..", "\"\xff\x7f\"")
	f.Fuzz(func(t *testing.T, first, second, value string) {
		if strings.Count(first+second, ".") > 100 {
			t.Skip("deeper than the decoders below read")
		}
		var d Document
		d.SetEvent(event(sysmonHeader(3), first, value, second, value, "SourceIp", value, "SourcePort", value))
		d.SetText(first, value)
		d.SetText(second, value)
		requireDistinctKeys(t, jx.DecodeBytes(d.AppendJSON(nil)))
		d.SetJSON(first, []byte(value))
		d.SetText("last", value)
		line := d.AppendJSON(nil)
		var got map[string]json.RawMessage
		if err := json.Unmarshal(line, &got); err != nil || !utf8.Valid(line) || strings.ContainsFunc(string(line), unicode.IsControl) {
			t.Fatalf("%q: %v", line, err)
		}
		var last string
		if err := json.Unmarshal(got["last"], &last); err != nil || last != string([]rune(value)) {
			t.Errorf("%q came back as %q, %v", value, last, err)
		}
	})
}

func requireDistinctKeys(t *testing.T, decoder *jx.Decoder) {
	seen := map[string]bool{}
	err := decoder.Obj(func(decoder *jx.Decoder, key string) error {
		if seen[key] {
			t.Errorf("key %q repeats", key)
		}
		seen[key] = true
		if decoder.Next() != jx.Object {
			return decoder.Skip()
		}
		requireDistinctKeys(t, decoder)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
