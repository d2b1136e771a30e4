package ecs

import (
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/valence-siem/valence/mappings"
)

// maxKeyBytes cuts the names of source fields, since servers refuse a whole
// document for one huge key.
const maxKeyBytes = 1024

// A movedField is a native field that an ECS field holds unchanged.
type movedField struct{ name, value string }

// SetEvent sets an event's header and ECS fields. Every value that no ECS field
// holds unchanged goes under winlog.event_data or zeek.<log>, so none is lost.
func (d *Document) SetEvent(e *mappings.Event) {
	d.SetTime("@timestamp", e.Time)
	rest := "winlog.event_data"
	if e.Family == mappings.Zeek {
		rest = zeekObject(e.Channel)
		d.SetText("event.dataset", rest)
	} else {
		d.setWindowsHeader(&e.Header)
	}
	d.setIfAny("event.provider", e.Provider)
	d.setIfAny("log.file.path", e.Path)

	d.moved = d.moved[:0]
	groups := groupsOf(e.Family)
	for i := range groups {
		if g := &groups[i]; g.appliesTo(&e.Header) {
			for j := range g.rows {
				d.setRow(&g.rows[j], e.Text(g.rows[j].native))
			}
		}
	}
	d.setRest(rest, e)
}

func (d *Document) setWindowsHeader(h *mappings.Header) {
	d.setIfAny("host.name", strings.ToLower(h.Host))
	d.SetText("event.code", strconv.Itoa(h.Code))
	d.setIfAny("winlog.channel", h.Channel)
	d.setIfAny("winlog.computer_name", h.Host)
	if h.RecordID != 0 {
		d.SetText("winlog.record_id", strconv.FormatUint(h.RecordID, 10))
	}
}

// zeekObject keeps a log's name from nesting or from landing on a typed field.
func zeekObject(log string) string {
	if log = strings.TrimSpace(log); log == "" || log == "session_id" || len(log) > maxKeyBytes {
		return "zeek.unknown"
	}
	return "zeek." + strings.ReplaceAll(log, ".", "_")
}

func (d *Document) setIfAny(name, value string) {
	if value != "" {
		d.SetText(name, value)
	}
}

func (d *Document) setRow(r *row, native string) {
	if native == "" || native == "-" { // how Windows writes "none"
		return
	}
	value := r.conversion.apply(native)
	if value == "" {
		return
	}
	if r.conversion.fieldType == Long {
		d.set(r.ecs, append(d.text, value...))
	} else {
		d.SetText(r.ecs, value)
	}
	if r.conversion.direct && value == native {
		d.moved = append(d.moved, movedField{r.native, native})
	}
}

// setRest writes one flat object, whose keys are not split at dots. Where a name
// repeats it keeps the first value, as Event.Get does.
func (d *Document) setRest(object string, e *mappings.Event) {
	if d.keys == nil {
		d.keys = map[uint64]struct{}{}
	}
	clear(d.keys)
	text := d.text
	text = append(text, '{')
	for name, value := range e.Fields() {
		if d.wasMoved(name, value) {
			continue
		}
		start := len(text)
		text = appendString(text, name[:min(len(name), maxKeyBytes)])
		hash := xxh3.Hash(text[start:])
		if _, repeated := d.keys[hash]; repeated {
			text = text[:start]
			continue
		}
		d.keys[hash] = struct{}{}
		text = append(appendString(append(text, ':'), value), ',')
	}
	if len(d.keys) > 0 {
		text[len(text)-1] = '}'
		d.set(object, text)
	}
}

func (d *Document) wasMoved(name, value string) bool {
	for _, m := range d.moved {
		if m.value == value && strings.EqualFold(m.name, name) {
			return true
		}
	}
	return false
}
