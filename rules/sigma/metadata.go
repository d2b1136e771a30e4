package sigma

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/valence-siem/valence/mappings/attack"
	"github.com/valence-siem/valence/rules"
)

var techniqueID = regexp.MustCompile(`^T\d{4}(\.\d{3})?$`)

// describe fills in all that a rule says about itself.
func describe(root *node, rule *rules.Rule) (err error) {
	if rule.Title, err = root.textOf("title"); err != nil {
		return err
	}
	if rule.Title == "" {
		return root.fault("the rule has no title")
	}
	rule.Level = rules.Medium
	if n := root.get("level"); n != nil {
		var ok bool
		if rule.Level, ok = rules.ParseLevel(n.text); !ok {
			return n.fault("unknown level %q", n.text).hint("use informational, low, medium, high or critical")
		}
	}
	rule.Description = strings.Join(root.get("description").prose(), "\n")
	rule.FalsePositives = root.get("falsepositives").prose()
	rule.References = root.get("references").prose()
	for _, line := range root.get("author").prose() {
		rule.Authors = append(rule.Authors, splitAuthors(line)...)
	}
	applyTags(root.get("tags").prose(), rule)
	return nil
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
func applyTags(tags []string, rule *rules.Rule) {
	var others []string
	for _, tag := range tags {
		name, ok := strings.CutPrefix(strings.ToUpper(tag), "ATTACK.")
		if !ok {
			continue
		}
		if technique, ok := attack.Lookup(name); ok {
			rule.Techniques = appendNew(rule.Techniques, technique.ID)
		} else if techniqueID.MatchString(name) {
			rule.References = append(rule.References, attack.Technique{ID: name}.URL())
		} else {
			others = append(others, name)
		}
	}
	for _, name := range others {
		rule.Tactics = appendNew(rule.Tactics, attack.TacticsFor(name, rule.Techniques)...)
	}
	if len(rule.Tactics) == 0 {
		for _, id := range rule.Techniques {
			technique, _ := attack.Lookup(id)
			rule.Tactics = appendNew(rule.Tactics, technique.Tactics...)
		}
	}
}

func appendNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// derivedID is a version 8 UUID of what the rule says, so it survives a move or
// a change of layout. Sigma asks for a new id when the logic changes.
func derivedID(rule *rules.Rule, detection *node) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", rule.Title, rule.Source, detection.prose()))
	sum[6], sum[8] = sum[6]&0x0f|0x80, sum[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
