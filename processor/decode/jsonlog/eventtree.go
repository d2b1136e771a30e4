package jsonlog

import (
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/valence-siem/valence/processor/decode/format"
)

// readEventTree reads Event XML turned into JSON, with attributes as "@Name"
// and text as "#text", as EvtxECmd writes it.
func (r *record) readEventTree() error {
	event := r.byRole[keyEvent]
	s := event.Get("System")
	created := s.Get("TimeCreated", "@SystemTime")
	if created == nil && s.Get("Provider", "@Name") == nil {
		return errUnknownShape
	}
	err := r.setHeader(system{
		code: elementText(s.Get("EventID")), channel: s.Get("Channel"), provider: s.Get("Provider", "@Name"),
		host: s.Get("Computer"), recordID: s.Get("EventRecordID"),
	})
	if err != nil {
		return err
	}
	r.keepsEntities = true
	r.addElements(event.GetObject("EventData"))
	r.addElements(event.GetObject("UserData"))
	if message := event.Get("RenderingInfo", "Message"); message != nil {
		r.add("Message", message)
	}
	return r.setTime(clock{value: created})
}

func elementText(element *fastjson.Value) *fastjson.Value {
	return cmp.Or(element.Get("#text"), element)
}

// addElements makes a field of each innermost element.
func (r *record) addElements(parent *fastjson.Object) {
	parent.Visit(func(key []byte, element *fastjson.Value) {
		switch name, value := format.View(key), elementText(element); {
		case strings.HasPrefix(name, "@"):
		case name == "Data":
			r.addDataItems(element)
		case value.Type() == fastjson.TypeObject:
			r.addElements(value.GetObject())
		case name == "Binary" && r.text(value) == "": // EvtxECmd writes one where Event XML has none
		default:
			r.addElement(name, value)
		}
	})
}

// addElement keeps an empty element, which the conversion made null, as empty text.
func (r *record) addElement(name string, value *fastjson.Value) {
	if value == nil || value.Type() == fastjson.TypeNull {
		r.event.Add(name, "")
		return
	}
	r.add(name, value)
}

func (r *record) addDataItems(data *fastjson.Value) {
	items := data.GetArray()
	if items == nil {
		items = []*fastjson.Value{data}
	}
	var unnamed []*fastjson.Value
	for _, item := range items {
		if name := item.GetStringBytes("@Name"); len(name) > 0 {
			r.addElement(format.View(name), item.Get("#text"))
		} else {
			unnamed = append(unnamed, elementText(item))
		}
	}
	r.addUnnamed(unnamed)
}

// addUnnamed joins the items that have no name into Data. A nil item is empty.
func (r *record) addUnnamed(items []*fastjson.Value) {
	if len(items) == 0 {
		return
	}
	start := len(r.scratch)
	for i, item := range items {
		if i > 0 {
			r.scratch = append(r.scratch, '\n')
		}
		if item != nil {
			r.appendText(item)
		}
	}
	r.event.Add("Data", r.withoutEntities(r.madeSince(start)))
}
