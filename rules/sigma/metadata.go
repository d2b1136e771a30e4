package sigma

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/valence-siem/valence/mappings/attack"
	"github.com/valence-siem/valence/rules"
)

var techniqueID = regexp.MustCompile(`^T\d{4}(\.\d{3})?$`)

// describe reads all that a rule says about itself.
func describe(root *node) (*rules.Rule, error) {
	rule := &rules.Rule{Ruleset: "sigma", Origin: root.at}
	var errs [3]error
	rule.ID, errs[0] = root.textOf("id")
	rule.Name, errs[1] = root.textOf("name")
	rule.Title, errs[2] = root.textOf("title")
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	if rule.Title = cmp.Or(rule.Title, rule.Name); rule.Title == "" {
		return nil, root.fault("the rule has no title")
	}
	rule.Level = rules.Medium
	if n := root.get("level"); n != nil {
		var ok bool
		if rule.Level, ok = rules.ParseLevel(n.text); !ok {
			return nil, n.fault("unknown level %q", n.text).hint("use informational, low, medium, high or critical")
		}
	}
	rule.Description = strings.Join(root.get("description").prose(), "\n")
	rule.FalsePositives = root.get("falsepositives").prose()
	rule.References = root.get("references").prose()
	for _, line := range root.get("author").prose() {
		rule.Authors = append(rule.Authors, splitAuthors(line)...)
	}
	if tags := root.get("tags"); tags != nil {
		applyTags(tags.items(), rule)
	}
	return rule, nil
}

// splitAuthors cuts at commas, except inside the brackets of an affiliation.
func splitAuthors(line string) []string {
	var authors []string
	depth, start := 0, 0
	add := func(end int) {
		if author := strings.TrimSpace(line[start:end]); author != "" {
			authors = append(authors, author)
		}
		start = end + 1
	}
	for i, c := range line {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth <= 0:
			add(i)
		}
	}
	add(len(line))
	return authors
}

// applyTags reads techniques and tactics. A technique that the catalogue lacks,
// as from a later release, is kept as a reference.
func applyTags(tags []*node, rule *rules.Rule) {
	var techniques []attack.Technique
	var others []string
	for _, tag := range tags {
		name, ok := strings.CutPrefix(strings.ToUpper(strings.TrimSpace(tag.text)), "ATTACK.")
		if !ok {
			continue
		}
		if technique, ok := rule.LookUpTechnique(name, tag.at); ok {
			techniques = append(techniques, technique)
		} else if techniqueID.MatchString(name) {
			rule.References = append(rule.References, attack.Technique{ID: name}.URL())
			rule.Warn(tag.at, "unknown technique "+name, attack.Hint(name))
		} else {
			others = append(others, name)
		}
	}
	rule.SetThreat(techniques, others)
}

// derivedID is a version 8 UUID of what the rule says, so it survives a move or
// a change of layout. Sigma asks for a new id when the logic changes.
func derivedID(rule *rules.Rule, detection *node) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", rule.Title, rule.Source, detection.prose()))
	sum[6], sum[8] = sum[6]&0x0f|0x80, sum[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
