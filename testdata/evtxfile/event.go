package evtxfile

import "strconv"

// Text is a string value.
func Text(text string) Value { return Value{Type: 0x01, Data: Wide(text)} }

// XML is a value that holds a fragment.
func XML(f Fragment) Value { return Value{Type: 0x21, XML: &f} }

// Data is a named item of EventData that shows one value.
func Data(name string, slot int) Element {
	return Element{Name: "Data", Attributes: []Element{{Name: "Name", Text: name}}, Slots: []int{slot}}
}

// Parent is an element with children.
func Parent(name string, children ...Element) Element { return Element{Name: name, Children: children} }

// Event is event 7 of the provider Demo on the host pc1, at 09:00 UTC on 2 March 2026.
// As in real logs, its body is a fragment within a value.
func Event(recordID int, body Fragment) Fragment {
	const ticks = (1772442000 + 11644473600) * 1e7
	system := Parent("System",
		Element{Name: "Provider", Attributes: []Element{{Name: "Name", Text: "Demo"}}},
		Element{Name: "EventID", Slots: []int{0}},
		Element{Name: "Level", Text: "4"},
		Element{Name: "Keywords", Text: "0x8000000000000010"},
		Element{Name: "TimeCreated", Attributes: []Element{{Name: "SystemTime", Slots: []int{1}}}},
		Element{Name: "EventRecordID", Slots: []int{2}},
		Element{Name: "Channel", Text: "Application"},
		Element{Name: "Computer", Slots: []int{3}},
	)
	return Fragment{
		Root: Element{Name: "Event", Slots: []int{4}, Children: []Element{system}},
		Values: []Value{
			{Type: 0x06, Data: "\x07\x00"},
			{Type: 0x11, Data: string(le.AppendUint64(nil, ticks))},
			{Type: 0x0a, Data: string(le.AppendUint64(nil, uint64(recordID)))},
			Text("pc1"),
			XML(body),
		},
	}
}

// Numbered is an Event of about 4 kB with n in the field uid. The name of its other field varies.
func Numbered(n int) Fragment {
	return Event(n, Fragment{
		Root:   Parent("EventData", Data("uid", 0), Element{Name: "Filler" + strconv.Itoa(n%5), Slots: []int{1}}),
		Values: []Value{Text(strconv.Itoa(n)), {Type: 0x0e, Data: string(make([]byte, 3700+n%7*8))}},
	})
}
