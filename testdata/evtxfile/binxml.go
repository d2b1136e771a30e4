package evtxfile

import (
	"fmt"
	"hash/crc32"
	"unicode/utf16"
)

// An Element is a node of XML. Its content is Text, Entity, Slots and Children, in that order.
type Element struct {
	Name       string
	Attributes []Element
	Text       string
	Entity     string
	Slots      []int // indexes of values
	Optional   bool  // of the slots
	Children   []Element
}

// A Fragment is a template and its values or, if Bare, plain XML.
type Fragment struct {
	Root   Element
	Values []Value
	Bare   bool
}

// A Value has a type from [MS-EVEN6], and either bytes or XML.
type Value struct {
	Type byte
	Data string
	XML  *Fragment
}

// Wide is text in UTF-16.
func Wide(text string) string {
	var wide []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = le.AppendUint16(wide, unit)
	}
	return string(wide)
}

// A writer fills one chunk.
type writer struct {
	data      []byte
	names     map[string]int
	lastName  int
	templates map[uint32]int
}

func (w *writer) put(text string) { w.data = append(w.data, text...) }
func (w *writer) u16(n int)       { w.data = le.AppendUint16(w.data, uint16(n)) }
func (w *writer) u32(n int)       { w.data = le.AppendUint32(w.data, uint32(n)) }

func (w *writer) text(text string) {
	w.u16(len(Wide(text)) / 2)
	w.put(Wide(text))
}

// sized puts the size of what write adds before it.
func (w *writer) sized(write func()) {
	w.u32(0)
	start := len(w.data)
	write()
	le.PutUint32(w.data[start-4:], uint32(len(w.data)-start))
}

func (w *writer) record(number uint64, f Fragment) {
	start := len(w.data)
	w.put("**\x00\x00size")
	w.data = le.AppendUint64(le.AppendUint64(w.data, number), 0) // exported logs have no time here either
	w.fragment(f)
	size := len(w.data) + 4 - start
	w.u32(size)
	le.PutUint32(w.data[start+4:], uint32(size))
}

func (w *writer) fragment(f Fragment) {
	w.put("\x0f\x01\x01\x00")
	if f.Bare {
		w.element(f.Root, true)
	} else {
		w.instance(f.Root)
		w.values(f.Values)
	}
	w.put("\x00")
}

func (w *writer) instance(root Element) {
	id := crc32.ChecksumIEEE(fmt.Append(nil, root))
	w.put("\x0c\x01")
	w.u32(int(id))
	if at, ok := w.templates[id]; ok {
		w.u32(at)
		return
	}
	w.templates[id] = len(w.data) + 4
	w.u32(len(w.data) + 4)
	w.u32(0)
	w.u32(int(id))
	w.put("rest of GUID")
	w.sized(func() {
		w.put("\x0f\x01\x01\x00")
		w.element(root, false)
		w.put("\x00")
	})
}

func (w *writer) values(values []Value) {
	w.u32(len(values))
	specs := len(w.data)
	for _, v := range values {
		w.u32(int(v.Type) << 16)
	}
	for i, v := range values {
		start := len(w.data)
		if w.put(v.Data); v.XML != nil {
			w.fragment(*v.XML)
		}
		le.PutUint16(w.data[specs+4*i:], uint16(len(w.data)-start))
	}
}

func (w *writer) element(e Element, bare bool) {
	w.data = append(w.data, 0x01|byte(min(len(e.Attributes), 1))<<6)
	if !bare {
		w.u16(0xffff)
	}
	w.sized(func() {
		if w.name(e.Name); len(e.Attributes) > 0 {
			w.sized(func() {
				for _, a := range e.Attributes {
					w.put("\x06")
					w.name(a.Name)
					w.content(a, bare)
				}
			})
		}
		w.put("\x02")
		w.content(e, bare)
		w.put("\x04")
	})
}

func (w *writer) content(e Element, bare bool) {
	if e.Text != "" {
		w.put("\x05\x01")
		w.text(e.Text)
	}
	if e.Entity != "" {
		w.put("\x09")
		w.name(e.Entity)
	}
	for _, slot := range e.Slots {
		w.put(map[bool]string{false: "\x0d", true: "\x0e"}[e.Optional])
		w.u16(slot)
		w.put("\x01")
	}
	for _, child := range e.Children {
		w.element(child, bare)
	}
}

// name links a new name to the one before it, which changes an earlier record's bytes, as Windows does.
func (w *writer) name(name string) {
	if at, ok := w.names[name]; ok {
		w.u32(at)
		return
	}
	at := len(w.data) + 4
	if w.lastName > 0 {
		le.PutUint32(w.data[w.lastName:], uint32(at))
	}
	w.names[name], w.lastName = at, at
	w.u32(at)
	w.put("\x00\x00\x00\x00\x00\x00")
	w.text(name)
	w.u16(0)
}
