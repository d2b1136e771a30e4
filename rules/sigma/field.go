package sigma

import (
	"slices"
	"strconv"
	"strings"

	"github.com/valence-siem/valence/mappings"
)

// translateField turns one "field|modifiers: values" into a term.
func (d *detection) translateField(key *node, values []*node) (term, error) {
	c, err := parseChain(key)
	if err != nil {
		return term{}, err
	}
	if len(values) == 0 {
		return term{}, key.fault("%q has no values", key.text).hint("use null to test for an absent field")
	}
	if d.source.Product == "windows" && strings.EqualFold(c.field, "ComputerName") {
		c.field = "Computer" // as published filters call the host
	}
	if _, seen := d.mentions[c.field]; !seen && c.field != "" {
		d.mentions[c.field] = key.at
	}
	if values, err = c.expand(values, d.library); err != nil {
		return term{}, err
	}
	if d.source.Product == "windows" {
		values = c.withLevelNumbers(values)
	}
	var terms []term
	var present []*node
	for _, value := range values {
		if err := c.checkValue(value); err != nil {
			return term{}, err
		}
		if value.kind == null {
			terms = append(terms, test(c.subject()+" == nil"))
		} else {
			present = append(present, value)
		}
	}
	if len(present) > 0 {
		tests, err := c.tests(present)
		if err != nil {
			return term{}, err
		}
		for i := range tests {
			if c.valueType != "exists" {
				tests[i].field = c.field
			}
		}
		terms = append(tests, terms...)
	}
	t := anyOf(terms...)
	if c.has("all") {
		t = allOf(terms...)
	}
	if c.has("neq") {
		return c.negated(t, present), nil
	}
	return t, nil
}

// withLevelNumbers lets Level: Error find the number that a record holds.
func (c *chain) withLevelNumbers(values []*node) []*node {
	if !strings.EqualFold(c.field, "Level") || len(c.modifiers) > 0 {
		return values
	}
	all := slices.Clone(values)
	for _, value := range values {
		if level := mappings.ParseLevel(value.text); level != 0 && strconv.Itoa(int(level)) != value.text {
			all = append(all, value.with(strconv.Itoa(int(level))))
		}
	}
	return all
}

func (c *chain) checkValue(value *node) error {
	switch {
	case value.kind == list || value.kind == mapping:
		return value.fault("a value of %q is itself a list or a map", c.key.text).hint("quote a value that holds a colon or starts with a bracket")
	case value.kind == null && (c.valueType != "text" || c.placement != "" || len(c.encodings) > 0):
		return c.key.fault("%q has a null or missing value", c.key.text).hint("null goes with a plain field; quote it to mean the word")
	}
	return nil
}

// tests returns terms for the caller to join: with "and" under all, else with "or".
func (c *chain) tests(values []*node) ([]term, error) {
	var translate func(*node) (term, error)
	switch c.valueType {
	case "text":
		return c.textTests(values)
	case "cidr":
		return c.rangeTests(values)
	case "re":
		translate = c.regexpTest
	case "number":
		translate = c.numberTest
	case "exists":
		translate = c.existenceTest
	case "fieldref":
		translate = c.referenceTest
	}
	terms := make([]term, len(values))
	for i, value := range values {
		var err error
		if terms[i], err = translate(value); err != nil {
			return nil, err
		}
	}
	return terms, nil
}

// negated applies neq. Two fields differ only if both are there.
func (c *chain) negated(t term, values []*node) term {
	if c.valueType != "fieldref" {
		return not(t)
	}
	terms := []term{test(c.subject() + " != nil")}
	for _, value := range values {
		terms = append(terms, test(fieldText(value.text)+" != nil"))
	}
	return allOf(append(terms, not(t))...)
}

// subject is the left side of each test.
func (c *chain) subject() string {
	if c.field == "" {
		return "anyField()"
	}
	return fieldText(c.field)
}

// cased makes a test respect letter case if the chain asks for that.
func (c *chain) cased(t term) term {
	if c.has("cased") {
		return test("exact(" + t.test + ")")
	}
	return t
}

func (c *chain) existenceTest(value *node) (term, error) {
	switch strings.ToLower(value.text) {
	case "true", "yes":
		return test(c.subject() + " != nil"), nil
	case "false", "no":
		return test(c.subject() + " == nil"), nil
	}
	return term{}, value.fault("exists takes true or false, not %q", value.text)
}
