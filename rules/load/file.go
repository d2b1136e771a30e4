package load

import (
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/valence-siem/valence/mappings/yamlfile"
	"github.com/valence-siem/valence/rules"
	"github.com/valence-siem/valence/rules/builtin"
	"github.com/valence-siem/valence/rules/match"
	"github.com/valence-siem/valence/rules/rulefile"
	"github.com/valence-siem/valence/rules/sigma"
)

const (
	builtinRuleset = "valence"
	builtinFolder  = "builtin/"
)

type file struct {
	path    string
	builtin bool
	named   bool // given outright, so it must hold a rule
}

// content is what came of reading one file.
type content struct {
	rules    []*rules.Rule
	skipped  []rules.Problem
	problems []error
}

func (f file) parse() content {
	name, read := f.path, yamlfile.ReadFile
	if f.builtin {
		name, read = builtinFolder+f.path, builtin.Files.ReadFile
	}
	data, err := read(f.path)
	if err != nil {
		return content{problems: []error{fileProblem(name, err)}}
	}
	documents, err := yamlfile.Parse(name, data)
	if fault, ok := errors.AsType[*yamlfile.Error](err); ok {
		at := rules.Position{File: name, Line: fault.Line, Column: fault.Column}
		return content{problems: []error{rules.Problem{Position: at, Message: fault.Message}}}
	}
	nodes := ruleNodes(documents)
	if !slices.ContainsFunc(nodes, looksLikeRule) {
		return f.withoutRules(name)
	}
	var c content
	for _, node := range nodes {
		c.add(parseRule(name, node))
	}
	if f.builtin {
		for _, rule := range c.rules {
			rule.Ruleset = builtinRuleset
		}
	}
	return c
}

func (f file) withoutRules(name string) content {
	problem := rules.Problem{Position: rules.Position{File: name}, Message: "the file holds no rule"}
	if !f.named {
		return content{skipped: []rules.Problem{problem}}
	}
	problem.Hint = "a rule has a logsource, and either when (an expression) or detection (Sigma)"
	return content{problems: []error{problem}}
}

func (c *content) add(rule *rules.Rule, err error) {
	problem, isProblem := errors.AsType[rules.Problem](err)
	switch {
	case err == nil:
		c.rules = append(c.rules, rule)
	case isProblem && errors.Is(err, sigma.ErrInapplicable):
		c.skipped = append(c.skipped, problem)
	default:
		c.problems = append(c.problems, err)
	}
}

// ruleNodes takes each document for a rule, or for a list of them.
func ruleNodes(documents []*ast.DocumentNode) []ast.Node {
	var nodes []ast.Node
	for _, document := range documents {
		if list, ok := document.Body.(*ast.SequenceNode); ok {
			nodes = append(nodes, list.Values...)
		} else {
			nodes = append(nodes, document.Body)
		}
	}
	return slices.DeleteFunc(nodes, func(n ast.Node) bool { return n.Type() == ast.NullType })
}

func parseRule(name string, node ast.Node) (*rules.Rule, error) {
	if !isSigma(node) {
		return rulefile.Parse(name, node)
	}
	rule, err := sigma.Parse(name, ast.Document(nil, node))
	if err == nil {
		_, err = match.Condition(rule)
	}
	return rule, err
}

func isSigma(node ast.Node) bool {
	return !hasKey(node, "when") && hasKey(node, "detection", "correlation", "filter", "action")
}

// looksLikeRule is generous, so that a rule with a mistyped key is an error, not a skipped file.
func looksLikeRule(node ast.Node) bool {
	return hasKey(node, "logsource", "detection", "correlation") ||
		hasKey(node, "id", "title") && hasKey(node, "when", "level")
}

func hasKey(node ast.Node, keys ...string) bool {
	mapping, ok := node.(*ast.MappingNode)
	return ok && slices.ContainsFunc(mapping.Values, func(pair *ast.MappingValueNode) bool {
		return slices.Contains(keys, strings.ToLower(pair.Key.GetToken().Value))
	})
}
