package sigma

import (
	"regexp"
	"strings"

	"github.com/valence-siem/valence/rules/lang"
)

// placeholder finds %name% where the first sign is not escaped.
var placeholder = regexp.MustCompile(`(?:^|[^\\])(?:\\\\)*(%[^%\\]+%)`)

// expand writes each value once for every item of the lists that its placeholders name.
func (c *chain) expand(values []*node, library *lang.Library) ([]*node, error) {
	if !c.has("expand") {
		return values, nil
	}
	var expanded []*node
	budget := maxTextBytes
	for _, value := range values {
		if value.kind != scalar {
			expanded = append(expanded, value)
			continue
		}
		texts, err := c.expandValue(value, library, &budget)
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			expanded = append(expanded, value.with(text))
		}
	}
	return expanded, nil
}

func (c *chain) expandValue(value *node, library *lang.Library, budget *int) ([]string, error) {
	texts, rest := []string{""}, value.text
	for at := placeholder.FindStringSubmatchIndex(rest); at != nil; at = placeholder.FindStringSubmatchIndex(rest) {
		before, name := rest[:at[2]], rest[at[2]+1:at[3]-1]
		items, _ := library.List(name)
		if len(items) == 0 {
			return nil, value.fault("the placeholder %%%s%% has no value", name).hint("give your site's values in a list of that name").skip()
		}
		var longer []string
		for _, text := range texts {
			for _, item := range items {
				longer = append(longer, text+before+c.escaped(item))
				if *budget -= len(text) + len(item) + len(rest) + len("'', "); *budget < 0 {
					return nil, tooLarge(value)
				}
			}
		}
		texts, rest = longer, rest[at[3]:]
	}
	for i := range texts {
		texts[i] += rest
	}
	return texts, nil
}

// escaped keeps a list's backslashes as they are written. Its wildcards work.
func (c *chain) escaped(item string) string {
	if c.valueType != "text" {
		return item
	}
	return strings.ReplaceAll(item, `\`, `\\`)
}
