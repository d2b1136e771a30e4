package jsonlog

import (
	"fmt"
	"strings"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/decode/format"
	"github.com/valence-siem/valence/processor/decode/jsontree"
	"github.com/valence-siem/valence/processor/decode/stamp"
	"github.com/valence-siem/valence/processor/decode/zeek"
)

func (r *record) readZeek() error {
	e := &r.event
	e.Family, e.Channel = mappings.Zeek, strings.ToLower(r.text(r.byRole[keyZeekLog]))
	if e.Channel == "" {
		var known bool
		has := func(field string) bool { return r.get(field) != nil }
		if e.Channel, known = zeek.LogName(has, r.from.zeekLog); !known {
			return errUnknownShape
		}
	}
	if !r.has(keyTS) {
		return fmt.Errorf("%w: the %.40q record has no ts", format.ErrNoTime, e.Channel)
	}
	var ok bool
	text := r.text(r.byRole[keyTS])
	if e.Time, ok = stamp.Any(text, nil); !ok {
		return fmt.Errorf("%w: ts is %.60q", format.ErrNoTime, text)
	}
	r.addZeekFields()
	return checkAddresses(e)
}

func checkAddresses(e *mappings.Event) error {
	if zeek.NeedsAddresses(e.Channel) {
		return zeek.CheckAddresses(e.Text(zeek.Originator), e.Text(zeek.Responder))
	}
	return nil
}

func (r *record) addZeekFields() {
	for i := range r.own {
		switch m := r.members[i]; {
		case m.role == keyTS || m.stored() || m.key == "" || m.key[0] == '_' || m.key[0] == '@': // such as _write_ts and @system
		case m.key == "id" && m.value.Kind() == jsontree.Object:
			for key, value := range m.value.Members() {
				r.add(r.join("id.", key), value)
			}
		default:
			r.event.AddDeferred(zeek.FieldName(r.event.Channel, m.key), i)
		}
	}
}
