package sigma

import (
	"cmp"
	"math"
	"net/netip"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/valence-siem/valence/rules/lang"
)

var operators = map[string]string{
	"": "==", "lt": "<", "lte": "<=", "gt": ">", "gte": ">=",
	"contains": "contains", "startswith": "startsWith", "endswith": "endsWith",
}

func (c *chain) referenceTest(value *node) (term, error) {
	if value.text == "" {
		return term{}, value.fault("fieldref needs the name of a field")
	}
	return c.cased(test(c.subject() + " " + operators[cmp.Or(c.placement, c.comparison)] + " " + fieldText(value.text))), nil
}

func (c *chain) numberTest(value *node) (term, error) {
	number, ok := numberText(strings.TrimSpace(value.text))
	if !ok {
		return term{}, value.fault("%q needs a number, not %q", c.key.text, value.text)
	}
	subject := c.subject()
	if c.timePart != "" {
		subject = c.timePart + "(" + subject + ")"
	}
	return test(subject + " " + operators[c.comparison] + " " + number), nil
}

// numberText reads decimal or 0x hexadecimal, so that 010 is ten.
func numberText(text string) (string, bool) {
	digits, base := text, 10
	if hex, ok := strings.CutPrefix(strings.ToLower(text), "0x"); ok {
		digits, base = hex, 16
	}
	if n, err := strconv.ParseInt(digits, base, 64); err == nil && n != math.MinInt64 {
		return strconv.FormatInt(n, 10), true
	}
	if n, err := strconv.ParseUint(digits, base, 64); err == nil {
		text = strconv.FormatUint(n, 10)
	}
	f, err := strconv.ParseFloat(text, 64)
	return strconv.FormatFloat(f, 'g', -1, 64), err == nil && !math.IsInf(f, 0) && !math.IsNaN(f)
}

func (c *chain) regexpTest(value *node) (term, error) {
	if _, err := syntax.Parse(value.text, syntax.Perl); err != nil {
		return term{}, value.fault("%v", err).hint("Sigma's regular expressions have no look-around or back-references")
	}
	source := value.text
	switch c.placement {
	case "startswith":
		source = `\A(?:` + source + ")"
	case "endswith":
		source = "(?:" + source + `)\z`
	}
	if c.has("m") || c.has("multiline") {
		source = "(?m)" + source
	}
	if c.has("s") || c.has("dotall") {
		source = "(?s)" + source
	}
	text := c.subject() + " matches " + lang.Quote(source)
	if c.has("i") || c.has("ignorecase") {
		return test(text), nil
	}
	return test("exact(" + text + ")"), nil
}

func (c *chain) rangeTests(values []*node) ([]term, error) {
	var ranges []string
	for _, value := range values {
		text := strings.TrimSpace(value.text)
		if address, err := netip.ParseAddr(text); err == nil {
			text += "/" + strconv.Itoa(address.BitLen())
		}
		if _, err := netip.ParsePrefix(text); err != nil {
			return nil, value.fault("%q is not an address range", value.text).hint("write it like 10.0.0.0/8 or fe80::/10")
		}
		ranges = append(ranges, lang.Quote(text))
	}
	within := func(ranges ...string) term { return test("cidr(" + c.subject() + ", " + oneOrList(ranges) + ")") }
	if !c.has("all") {
		return []term{within(ranges...)}, nil
	}
	terms := make([]term, len(ranges))
	for i, r := range ranges {
		terms[i] = within(r)
	}
	return terms, nil
}
