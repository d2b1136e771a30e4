package ecs

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/valence-siem/valence/mappings"
)

// maxKeyBytes cuts the names of source fields, since servers refuse a whole
// document for one huge key.
const maxKeyBytes = 1024

// setNativeFields writes one flat object, whose keys are not split at dots.
func (d *Document) setNativeFields(object string, e *mappings.Event) {
	d.keys = d.keys[:0]
	text := d.text
	text = append(text, '{')
	for name, value := range e.Fields() {
		start := len(text)
		if text = appendKey(text, name); !d.keys.add(text[start:]) {
			d.set(object, appendGrouped(d.text, e))
			return
		}
		text = append(appendString(append(text, ':'), value), ',')
	}
	if len(d.keys) > 0 {
		text[len(text)-1] = '}'
		d.set(object, text)
	}
}

func appendKey(dst []byte, name string) []byte {
	return appendString(dst, name[:min(len(name), maxKeyBytes)])
}

// appendGrouped is the slow way, which gives a name that repeats a list of its values.
func appendGrouped(dst []byte, e *mappings.Event) []byte {
	var keys []string
	values := map[string][]string{}
	for name, value := range e.Fields() {
		key := string(appendKey(nil, name))
		if values[key] == nil {
			keys = append(keys, key)
		}
		values[key] = append(values[key], value)
	}
	dst = append(dst, '{')
	for _, key := range keys {
		if dst = append(append(dst, key...), ':'); len(values[key]) == 1 {
			dst = appendString(dst, values[key][0])
		} else {
			dst = appendStrings(dst, values[key])
		}
		dst = append(dst, ',')
	}
	dst[len(dst)-1] = '}'
	return dst
}

// A keySet holds the hashes of the few keys of an ordinary event.
type keySet []uint64

// add reports whether the key is surely new.
func (s *keySet) add(key []byte) bool {
	const most = 128 // past this a search costs more than a map
	hash := xxh3.Hash(key)
	isNew := len(*s) < most && !slices.Contains(*s, hash)
	*s = append(*s, hash)
	return isNew
}
