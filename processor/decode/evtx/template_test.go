package evtx

import (
	"bytes"
	"testing"
)

func TestCacheReusesTemplatesWithinItsBound(t *testing.T) {
	key := func(n int) []byte {
		name := append(bytes.Repeat([]byte("a\x00"), 250), byte(n), 1, byte(n>>8), 1)
		return outline{byte(inData)}.with(tokenOpen, name).with(tokenCloseEmpty, nil)
	}
	var c cache
	first := c.get(key(0))
	if len(first.steps) != 1 || c.get(key(0)) != first {
		t.Fatalf("%+v was not reused", first)
	}
	for n := range 40000 {
		c.get(key(n))
	}
	if held := len(c.templates) * len(key(0)); held > maxCacheBytes {
		t.Errorf("the cache holds %d bytes of keys", held)
	}
}
