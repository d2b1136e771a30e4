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
	if names := Natives(source, ecsName); len(names) == 1 {
		return names[0], true
	}
	return "", false
}

// Natives returns every native field that holds an ECS name's value in some
// event of a log source.
func Natives(source mappings.LogSource, ecsName string) []string {
	views := source.Views()
	if len(views) == 0 {
		return nil
	}
	native := views[0] // the other views answer to its names
	var names []string
	for _, g := range groupsOf(native.Example().Family) {
		for _, r := range g.rows {
			if r.conversion.direct && strings.EqualFold(r.ecs, ecsName) && !slices.Contains(names, r.native) && g.seenBy(native) {
				names = append(names, r.native)
			}
		}
	}
	return names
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
