package ecs

import (
	"slices"
	"strings"

	"github.com/valence-siem/valence/mappings"
)

// Native returns the native field that an ECS name stands for in a log source.
// It reports false where no field holds that value, or where the field depends
// on the event, as process.executable does across the Security log.
func Native(source mappings.LogSource, ecsName string) (string, bool) {
	if origins := Origins(source, ecsName); len(origins) == 1 && origins[0].Part == Whole {
		return origins[0].Field, true
	}
	return "", false
}

// A Part says how much of a native field an ECS field holds.
type Part uint8

// The parts.
const (
	Computed Part = iota // another piece, or other units or words
	Whole
	BaseName // what follows the last slash or backslash
)

// An Origin is a native field, as rules name it, that an ECS field is made from.
type Origin struct {
	Field string
	Part  Part
}

// FieldsOf lists the origins' fields for a message.
func FieldsOf(origins []Origin) string {
	names := make([]string, len(origins))
	for i, o := range origins {
		names[i] = o.Field
	}
	return strings.Join(names, ", ")
}

var headerNames = map[string]string{
	"host.name": "Computer", "winlog.computer_name": "Computer", "event.code": "EventID", "winlog.event_id": "EventID",
	"winlog.channel": "Channel", "event.provider": "Provider_Name", "winlog.provider_name": "Provider_Name",
	"winlog.record_id": "EventRecordID",
}

// Origins returns what an ECS name is made from in each event of a log source.
func Origins(source mappings.LogSource, ecsName string) []Origin {
	views := source.Views()
	if len(views) == 0 {
		return nil
	}
	native := views[0] // the other views answer to its names
	family := native.Example().Family
	if name, ok := headerNames[strings.ToLower(ecsName)]; ok && family == mappings.Windows {
		return []Origin{{name, Whole}}
	}
	if name, ok := Unwrapped(source, ecsName); ok {
		return []Origin{{name, Whole}}
	}
	var origins []Origin
	for _, g := range groupsOf(family) {
		for _, r := range g.rows {
			if o := r.origin(); strings.EqualFold(r.ecs, ecsName) && !slices.Contains(origins, o) && g.seenBy(native) {
				origins = append(origins, o)
			}
		}
	}
	return origins
}

// Unwrapped returns the native name in one such as winlog.event_data.Image or zeek.dns.query.
func Unwrapped(source mappings.LogSource, ecsName string) (string, bool) {
	views := source.Views()
	if len(views) == 0 {
		return "", false
	}
	objects := []string{"winlog.event_data.", "winlog.user_data."}
	if h := views[0].Example(); h.Family == mappings.Zeek {
		objects = []string{"zeek." + h.Channel + "."}
	}
	for _, object := range objects {
		if name, ok := strings.CutPrefix(ecsName, object); ok && name != "" {
			return name, true
		}
	}
	return "", false
}

func (r *row) origin() Origin {
	if r.conversion.digest != "" {
		return Origin{r.conversion.digest, Whole}
	}
	return Origin{r.native, r.conversion.part}
}

// seenBy reports whether the view sees any event that the group applies to.
func (g *group) seenBy(view *mappings.View) bool {
	h := view.Example()
	if len(g.codes) == 0 {
		return g.appliesTo(&h)
	}
	return slices.ContainsFunc(g.codes, func(code int) bool {
		h.Code = code
		return g.appliesTo(&h) && slices.Contains(mappings.Views(&h), view)
	})
}
