package ecs

import (
	"iter"
	"strings"

	"github.com/valence-siem/valence/mappings"
)

// Values are the fields of an object.
type Values interface {
	// Text gives a field by its dotted name. A list's items are joined as a native field's are.
	Text(name string) (string, bool)
}

// A Source is an ECS document that is being read.
type Source interface {
	Values
	// Objects yields the items of a list of objects.
	Objects(name string) iter.Seq[Values]
}

// A Restorer gives events back the native fields that a pipeline moved into
// ECS ones. The zero value is ready, for one goroutine.
type Restorer struct {
	kinds   kinds
	kind    *kind
	doc     Source
	message string // Sysmon's, once it has been asked for
	asked   bool
}

// Begin starts on a document whose header is known.
func (r *Restorer) Begin(h *mappings.Header, doc Source) {
	r.kind, r.doc, r.message = r.kinds.of(h), doc, ""
	r.asked = !strings.EqualFold(h.Channel, sysmon)
}

// ZeekName is the native name of a field under Filebeat's zeek.<log>, or empty
// for one that Filebeat made up.
func (r *Restorer) ZeekName(name string) string {
	if native, ok := r.kind.renamed[name]; ok {
		return native
	}
	return name
}

// Restore adds the fields that the event lacks, and lists in its Lost those
// that cannot be rebuilt. Most are deferred under a negative reference, which
// the event's resolver passes on to Resolve.
func (r *Restorer) Restore(e *mappings.Event) {
	for i := range r.kind.origins {
		switch o := &r.kind.origins[i]; {
		case e.Has(o.native):
		case o.gap == nil:
			e.AddDeferred(o.native, ^i)
		default:
			r.fill(e, o)
		}
	}
}

func (r *Restorer) fill(e *mappings.Event, o *origin) {
	if value, ok := r.rebuild(o); ok {
		e.Add(o.native, value)
		return
	}
	value, left := o.gap.fill(r.doc)
	if left != gone {
		e.Add(o.native, value)
	}
	if left != sound {
		e.Lost = append(e.Lost, o.native)
	}
}

// Resolve gives the text of a field that Restore deferred.
func (r *Restorer) Resolve(ref int) (string, bool) { return r.rebuild(&r.kind.origins[^ref]) }

// rebuild trusts ECS fields before the message, in which one value can pose as the next line.
func (r *Restorer) rebuild(o *origin) (string, bool) {
	for i := range o.rows {
		if value, ok := o.rows[i].conversion.undo(r.doc, o.rows[i].ecs); ok {
			return value, true
		}
	}
	if !r.asked {
		r.message, _ = r.doc.Text("message")
		r.asked = true
	}
	return labelledLine(r.message, o.native)
}

// labelledLine finds "Name: value" at the start of a line.
func labelledLine(message, name string) (string, bool) {
	for {
		_, rest, found := strings.Cut(message, "\n")
		if !found {
			return "", false
		}
		if message = rest; strings.HasPrefix(rest, name) && strings.HasPrefix(rest[len(name):], ":") {
			value, _, _ := strings.Cut(rest[len(name)+1:], "\n")
			return strings.TrimSuffix(strings.TrimPrefix(value, " "), "\r"), true
		}
	}
}
