// Package sigma translates Sigma detection rules into the expression language.
// Parse is the entry point. A rule is translated whole or refused with its reason.
package sigma

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/rules"
)

// ErrInapplicable marks a valid rule that cannot apply here, such as one for Linux.
var ErrInapplicable = errors.New("the rule does not apply")

// Parse translates one document from yamlfile.Parse. Every error holds a rules.Problem.
func Parse(file string, doc *ast.DocumentNode) (*rules.Rule, error) {
	rule := &rules.Rule{Ruleset: "sigma"}
	root := readTree(doc.Body)
	if f, failed := errors.AsType[*fault](translate(root, rule)); failed {
		return nil, f.report(file, rule.ID)
	}
	rule.Origin = root.at
	rule.Origin.File = file
	return rule, nil
}

func translate(root *node, rule *rules.Rule) (err error) {
	if root.kind != mapping {
		return root.fault("a Sigma rule is a map with a title, a logsource and a detection")
	}
	if rule.ID, err = root.textOf("id"); err != nil {
		return err
	}
	if err := checkKind(root); err != nil {
		return err
	}
	if rule.Source, err = readSource(root); err != nil {
		return err
	}
	if err := describe(root, rule); err != nil {
		return err
	}
	detection := root.get("detection")
	if rule.When, err = translateDetection(detection, rule.Source.Views()[0]); err != nil {
		return err
	}
	if rule.ID == "" {
		rule.ID = derivedID(rule, detection)
	}
	return nil
}

// checkKind lets only detection rules in Sigma's own taxonomy through.
func checkKind(root *node) error {
	if n := root.get("action"); n != nil {
		return n.fault("rule collections (action: %s) are no longer part of Sigma", n.text).hint("write each rule as a whole document")
	}
	if n := root.get("correlation"); n != nil && n.kind == mapping {
		return n.fault("correlation rules are not supported").skip()
	}
	if root.get("detection") == nil {
		if n := root.get("filter"); n != nil {
			return n.fault("filters are not supported").hint("add the exclusion to the rule's own condition").skip()
		}
		return root.fault("the rule has no detection")
	}
	if n := root.get("taxonomy"); n != nil && !strings.EqualFold(n.text, "sigma") {
		return n.fault("the rule is written in the taxonomy %q, not in Sigma's own", n.text).skip()
	}
	if n := root.get("status"); n != nil && strings.EqualFold(n.text, "unsupported") {
		return n.fault("its author marks the rule as unsupported").skip()
	}
	return nil
}

func readSource(root *node) (mappings.LogSource, error) {
	var source mappings.LogSource
	n := root.get("logsource")
	if n == nil || n.kind != mapping {
		return source, root.fault("the rule has no logsource map").hint("add one, such as {product: windows, category: process_creation}")
	}
	var errs [3]error
	source.Product, errs[0] = n.textOf("product")
	source.Category, errs[1] = n.textOf("category")
	source.Service, errs[2] = n.textOf("service")
	if err := errors.Join(errs[:]...); err != nil {
		return source, err
	}
	source = source.Canonical()
	switch err := source.Check(); {
	case errors.Is(err, mappings.ErrForeignSource):
		return source, n.fault("%v", err).skip()
	case err != nil:
		return source, n.fault("%v", err)
	}
	return source, nil
}

// A fault is a problem that does not yet know its file and rule. Every error
// inside this package is one.
type fault struct {
	rules.Problem
	inapplicable bool
}

func (n *node) fault(format string, args ...any) *fault {
	return &fault{Problem: rules.Problem{Position: n.at, Message: fmt.Sprintf(format, args...)}}
}

func (f *fault) hint(text string) *fault {
	f.Hint = text
	return f
}

func (f *fault) skip() *fault {
	f.inapplicable = true
	return f
}

func (f *fault) report(file, ruleID string) error {
	f.File, f.RuleID = file, ruleID
	if f.inapplicable {
		return inapplicableError{f.Problem}
	}
	return f.Problem
}

type inapplicableError struct{ rules.Problem }

func (e inapplicableError) Unwrap() []error { return []error{e.Problem, ErrInapplicable} }
