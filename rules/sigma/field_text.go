package sigma

import (
	"regexp"
	"slices"
	"strings"
)

// alternatives holds the operands, by form, of tests of which any may pass.
type alternatives [formCount][]string

func (c *chain) textTests(values []*node) ([]term, error) {
	var terms []term
	var pooled alternatives // under all, the substrings that containsAll can take
	size := 0
	for _, value := range values {
		patterns, err := c.patterns(value)
		if err != nil {
			return nil, err
		}
		var own alternatives
		for _, p := range patterns {
			if size += len(p); size > maxTextBytes {
				return nil, tooLarge(value)
			}
			f, operand := c.place(p)
			if !c.has("all") || (f == infix && len(patterns) == 1 && c.field != "") {
				pooled[f] = append(pooled[f], operand)
			} else {
				own[f] = append(own[f], operand)
			}
		}
		if tests := c.formTests(&own); len(tests) > 0 {
			terms = append(terms, anyOf(tests...))
		}
	}
	if c.has("all") && len(pooled[infix]) > 1 {
		all := test("containsAll(" + c.subject() + ", " + oneOrList(quoteAll(pooled[infix])) + ")")
		return append([]term{c.cased(all)}, terms...), nil
	}
	return append(c.formTests(&pooled), terms...), nil
}

// patterns gives all that one value stands for, before placement.
func (c *chain) patterns(value *node) ([]pattern, error) {
	escapable := `\*?`
	if c.has("expand") {
		escapable += "%"
	}
	p := parsePattern(value.text, escapable)
	dashCount := 0
	if c.has("windash") {
		dashCount = p.markDashes()
	}
	switch {
	case len(c.encodings) > 0:
		return c.encode(value, p, dashCount)
	case dashCount == 1:
		return p.spellings(), nil // five literals are found faster than one glob
	}
	return []pattern{p}, nil
}

// place keeps a keyword to the forms that anyField takes.
func (c *chain) place(p pattern) (form, string) {
	f, operand := p.place(c.placement)
	if c.field == "" && f != infix && f != glob {
		return glob, pattern(operand).glob(f != prefix, f == prefix)
	}
	return f, operand
}

var eventID = regexp.MustCompile(`^(0|[1-9]\d{0,4})$`)

func (c *chain) formTests(operands *alternatives) []term {
	var terms []term
	subject := c.subject()
	for f, texts := range operands {
		if len(texts) == 0 {
			continue
		}
		literals := quoteAll(texts)
		var t term
		switch form(f) {
		case equal:
			if strings.EqualFold(c.field, "EventID") && !slices.ContainsFunc(texts, func(s string) bool { return !eventID.MatchString(s) }) {
				subject, literals = "EventID", texts
			}
			t = equalsOneOf(subject, literals)
		case prefix:
			t = test(subject + " startsWith " + oneOrList(literals))
		case suffix:
			t = test(subject + " endsWith " + oneOrList(literals))
		case infix:
			t = test(subject + " contains " + oneOrList(literals))
		case glob:
			t = test("glob(" + subject + ", " + oneOrList(literals) + ")")
		default:
			t = test(subject + " != nil")
		}
		terms = append(terms, c.cased(t))
	}
	return terms
}
