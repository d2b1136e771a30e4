package sigma

import (
	"strings"

	"github.com/valence-siem/valence/mappings"
)

// A search is a named part of a detection: Sigma's "search identifier".
type search struct {
	name string
	term term
}

func translateDetection(detection *node, native *mappings.View) (string, error) {
	condition := detection.get("condition")
	if condition == nil || len(condition.items()) == 0 {
		return "", detection.fault("the detection has no condition").hint("add one, such as condition: selection")
	}
	for _, c := range condition.items() {
		if strings.Contains(c.text, "|") {
			return "", c.fault("the condition counts or relates several events, which is not supported").skip()
		}
	}
	searches, err := translateSearches(detection)
	if err != nil {
		return "", err
	}
	var alternatives []term
	size := 0
	for _, c := range condition.items() {
		t, err := parseCondition(c, searches)
		if err != nil {
			return "", err
		}
		if size += t.size; size > maxTextBytes {
			return "", tooLarge(c)
		}
		alternatives = append(alternatives, t)
	}
	return anyOf(alternatives...).guardExclusions(native.Lacks, false).String(), nil
}

func tooLarge(n *node) error {
	return n.fault("the rule is larger than %d MB when written out", maxTextBytes>>20).hint("split it into several rules")
}

func translateSearches(detection *node) ([]search, error) {
	var searches []search
	size := 0
	for i, key := range detection.keys {
		// A time frame belongs to a count, and says nothing about a single event.
		if strings.EqualFold(key.text, "condition") || key.text == "timeframe" {
			continue
		}
		t, err := translateSearch(key, detection.values[i])
		if err != nil {
			return nil, err
		}
		if size += t.size; size > maxTextBytes {
			return nil, tooLarge(key)
		}
		searches = append(searches, search{key.text, t})
	}
	return searches, nil
}

// translateSearch reads a map of field tests, or a list of such maps and keywords.
func translateSearch(name, body *node) (term, error) {
	var alternatives []term
	var keywords []*node
	size := 0
	for _, item := range body.items() {
		switch {
		case item.kind == scalar:
			keywords = append(keywords, item)
		case item.kind == mapping && len(item.keys) > 0:
			t, err := translateMap(item)
			if err != nil {
				return term{}, err
			}
			if size += t.size; size > maxTextBytes {
				return term{}, tooLarge(item)
			}
			alternatives = append(alternatives, t)
		default:
			return term{}, name.fault("%q must hold field tests or keywords", name.text)
		}
	}
	if len(keywords) > 0 {
		t, err := translateField(&node{at: name.at}, keywords)
		if err != nil {
			return term{}, err
		}
		alternatives = append(alternatives, t)
	}
	if len(alternatives) == 0 {
		return term{}, name.fault("%q is empty", name.text)
	}
	return anyOf(alternatives...), nil
}

func translateMap(n *node) (term, error) {
	tests := make([]term, len(n.keys))
	size := 0
	for i, key := range n.keys {
		var err error
		if tests[i], err = translateField(key, n.values[i].items()); err != nil {
			return term{}, err
		}
		if size += tests[i].size; size > maxTextBytes {
			return term{}, tooLarge(key)
		}
	}
	return allOf(tests...), nil
}
