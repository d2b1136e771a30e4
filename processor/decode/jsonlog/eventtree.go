package jsonlog

import (
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/valence-siem/valence/processor/decode/format"
)

// readEventTree reads Event XML turned into JSON. EvtxECmd writes attributes as
// "@Name"; evtx_dump puts them under "#attributes", or beside their element.
func (r *record) readEventTree() error {
	event := r.byRole[keyEvent]
	s := event.Get("System")
	provider := attribute(s, "Provider", "Provider_attributes", "@Name")
	created := attribute(s, "TimeCreated", "TimeCreated_attributes", "@SystemTime")
	if created == nil && provider == nil {
		return errUnknownShape
	}
	err := r.setHeader(system{
		code: elementText(s.Get("EventID")), channel: s.Get("Channel"), provider: provider,
		host: s.Get("Computer"), recordID: s.Get("EventRecordID"), level: s.Get("Level"), keywords: s.Get("Keywords"),
	})
	if err != nil {
		return err
	}
	r.typed, r.keepsEntities = true, s.Get("Provider", "@Name") != nil
	r.addPayload(event)
	if message := event.Get("RenderingInfo", "Message"); message != nil {
		r.add("Message", message)
	}
	return r.setTime(clock{value: created})
}

// readEvtxECmd reads the tool's short form, which has the event's data as JSON in a string.
func (r *record) readEvtxECmd() error {
	by := &r.byRole
	err := r.setHeader(system{
		code: by[keyEvtxECmdID], channel: by[keyChannel], provider: r.get("Provider"), host: by[keyComputer],
		recordID: r.get("EventRecordId"), level: by[keyLevel], keywords: by[keyKeywords],
	})
	if err != nil {
		return err
	}
	r.typed, r.keepsEntities = true, true
	if text := r.text(r.get("Payload")); text != "" {
		payload, err := parseObject(&r.inner, text)
		if err != nil {
			return err
		}
		r.addPayload(payload)
	}
	return r.setTime(clock{value: by[keyTimeCreated]})
}

func attribute(parent *fastjson.Value, element, beside, name string) *fastjson.Value {
	if attributes := cmp.Or(parent.Get(element, "#attributes"), parent.Get(beside)); attributes != nil {
		return attributes.Get(name[1:])
	}
	return parent.Get(element, name)
}

func elementText(element *fastjson.Value) *fastjson.Value {
	return cmp.Or(element.Get("#text"), element)
}

func (r *record) addPayload(event *fastjson.Value) {
	r.addElements(event.GetObject("EventData"))
	r.addElements(event.GetObject("UserData"))
}

// addElements makes a field of each innermost element.
func (r *record) addElements(parent *fastjson.Object) {
	parent.Visit(func(key []byte, element *fastjson.Value) {
		switch name, value := format.View(key), elementText(element); {
		case strings.HasPrefix(name, "@") || name == "#attributes" || strings.HasSuffix(name, "_attributes"):
		case name == "Data":
			r.addDataItems(element)
		case value.Type() == fastjson.TypeObject:
			r.addElements(value.GetObject())
		case name == "Binary" && r.text(value) == "": // the tools write one where Event XML has none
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
