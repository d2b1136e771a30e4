// Package rulefile reads Valence's own rule files, whose conditions are expressions.
package rulefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/lang"
)

// Parse reads one rule from a mapping that came from yamlfile.Parse. Its error
// joins a rules.Problem for every fault in the rule.
func Parse(file string, node ast.Node) (*rules.Rule, error) {
	r := &reader{file: file}
	keys := r.mapping(node, "a rule", "id", "title", "description", "logsource", "when", "level",
		"techniques", "tactics", "falsepositives", "author", "references", "samples")
	rule := &rules.Rule{
		ID:             strings.TrimSpace(r.text(keys["id"])),
		Title:          strings.TrimSpace(r.text(keys["title"])),
		Description:    strings.TrimSpace(r.text(keys["description"])),
		Level:          r.level(keys["level"]),
		Source:         r.source(keys["logsource"]),
		When:           r.text(keys["when"]),
		FalsePositives: r.texts(keys["falsepositives"]),
		Authors:        r.texts(keys["author"]),
		References:     r.texts(keys["references"]),
		Ruleset:        "site",
		Samples:        r.samples(keys["samples"]),
		Origin:         r.position(node),
	}
	rule.Techniques, rule.Tactics = r.threat(keys["techniques"], keys["tactics"])
	for _, key := range []string{"id", "title", "logsource", "when", "level"} {
		if keys != nil && isBlank(keys[key]) {
			r.fail(node, "the rule has no "+key, "every rule needs id, title, logsource, when and level")
		}
	}
	r.checkCondition(keys["when"], rule)
	return r.finish(rule)
}

func (r *reader) finish(rule *rules.Rule) (*rules.Rule, error) {
	if len(r.problems) == 0 {
		return rule, nil
	}
	slices.SortStableFunc(r.problems, func(a, b rules.Problem) int { return a.Line - b.Line })
	problems := make([]error, len(r.problems))
	for i, p := range r.problems {
		p.RuleID = rule.ID
		problems[i] = p
	}
	return nil, errors.Join(problems...)
}

func (r *reader) level(node ast.Node) rules.Level {
	name := r.text(node)
	level, ok := rules.ParseLevel(name)
	if !ok && name != "" {
		r.fail(node, fmt.Sprintf("unknown level %q", name), "use informational, low, medium, high or critical")
	}
	return level
}

func (r *reader) source(node ast.Node) mappings.LogSource {
	before := len(r.problems)
	keys := r.mapping(node, "logsource", "product", "category", "service")
	source := mappings.LogSource{Product: r.text(keys["product"]), Category: r.text(keys["category"]), Service: r.text(keys["service"])}.Canonical()
	if err := source.Check(); err != nil && keys != nil && len(r.problems) == before {
		r.fail(node, err.Error(), "")
	}
	return source
}

func (r *reader) checkCondition(node ast.Node, rule *rules.Rule) {
	if strings.TrimSpace(rule.When) == "" {
		return
	}
	_, err := lang.Parse(rule.When, rule.Source)
	if fault, ok := errors.AsType[*lang.Error](err); ok {
		r.problems = append(r.problems, rules.Problem{Position: r.positionWithin(node, fault), Message: fault.Message, Hint: fault.Hint})
	}
}
