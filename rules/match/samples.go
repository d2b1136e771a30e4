package match

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mappings/ecs"
	"github.com/valence-siem/valence/rules"
)

// CheckSamples runs a rule's samples through a matcher. Its error joins a
// rules.Problem for each sample that gives the wrong answer.
func CheckSamples(rule *rules.Rule) error {
	set, err := Compile([]*rules.Rule{rule})
	if err != nil {
		return err
	}
	m := set.NewMatcher()
	var problems []error
	for _, sample := range rule.Samples {
		if message, hint := m.checkSample(rule, sample); message != "" {
			problems = append(problems, rules.Problem{Position: sample.Origin, RuleID: rule.ID, Message: message, Hint: hint})
		}
	}
	return errors.Join(problems...)
}

func (m *Matcher) checkSample(rule *rules.Rule, sample rules.Sample) (message, hint string) {
	source := rule.Source.Canonical()
	e, err := SampleEvent(source, sample)
	if err != nil {
		return err.Error(), ""
	}
	switch matched := len(m.Match(e)) > 0; {
	case matched == sample.Matches:
		return "", ""
	case matched:
		return "this sample should miss, but the rule matches it", ""
	case !slices.ContainsFunc(mappings.Views(&e.Header), func(v *mappings.View) bool { return v.Source == source && v.Admits(e) }):
		hint = "the rule's log source does not see this event: check its EventID, Channel, Provider_Name and EventType"
	}
	return "this sample should match, but the rule misses it", hint
}

// SampleEvent makes the event that a sample describes. Its header is that of
// the source's first view to fit the sample's EventID, Channel and Provider_Name.
func SampleEvent(source mappings.LogSource, sample rules.Sample) (*mappings.Event, error) {
	if err := source.Check(); err != nil {
		return nil, err
	}
	e, fields := &mappings.Event{}, withNativeNames(source, sample.Fields)
	for _, view := range source.Views() {
		header, err := sampleHeader(view.Example(), fields)
		if err != nil {
			return nil, err
		}
		if e.Header = header; slices.Contains(mappings.Views(&header), view) {
			break
		}
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if e.Family != mappings.Windows || !slices.Contains([]string{"EventID", "Channel", "Provider_Name"}, name) {
			e.Add(name, fields[name])
		}
	}
	return e, nil
}

// withNativeNames lets process.executable win over process.name, since they are one field.
func withNativeNames(source mappings.LogSource, fields map[string]string) map[string]string {
	native := make(map[string]string, len(fields))
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		value := fields[name]
		if origins := ecs.Origins(source, name); len(origins) == 1 && origins[0].Part != ecs.Computed {
			name = origins[0].Field
		}
		if len(value) >= len(native[name]) {
			native[name] = value
		}
	}
	return native
}

func sampleHeader(h mappings.Header, fields map[string]string) (mappings.Header, error) {
	if h.Family != mappings.Windows {
		return h, nil
	}
	if id, ok := fields["EventID"]; ok {
		var err error
		if h.Code, err = strconv.Atoi(strings.TrimSpace(id)); err != nil {
			return h, fmt.Errorf("the sample's EventID %q is not a number", id)
		}
	}
	if channel, ok := fields["Channel"]; ok {
		h.Channel = channel
	}
	if provider, ok := fields["Provider_Name"]; ok {
		h.Provider = provider
	}
	return h, nil
}
