package sigma

import (
	"regexp"
	"slices"
	"strings"
)

const (
	maxNesting = 50
	// maxComparisons bounds the work of finding the searches that a condition names.
	maxComparisons = 1_000_000
)

var conditionToken = regexp.MustCompile(`[()]|[^\s()]+`)

// A conditionParser reads this grammar, loosest first:
//
//	or    = and {"or" and}
//	and   = unary {"and" unary}
//	unary = "not" unary | "(" or ")" | ("1" | "any" | "all") "of" pattern | name
type conditionParser struct {
	source   *node
	tokens   []string
	searches []search
	depth    int
	size     int
}

func parseCondition(source *node, searches []search) (term, error) {
	p := conditionParser{source: source, tokens: conditionToken.FindAllString(source.text, -1), searches: searches}
	if len(p.tokens)*len(searches) > maxComparisons {
		return term{}, source.fault("the condition has %d words over %d searches, which is too many", len(p.tokens), len(searches)).hint("split it into several rules")
	}
	t, err := p.or()
	if err == nil && len(p.tokens) > 0 {
		err = source.fault("unexpected %q in the condition", p.tokens[0]).hint("join searches with and, or and not")
	}
	return t, err
}

func (p *conditionParser) accept(word string) bool {
	if len(p.tokens) == 0 || !strings.EqualFold(p.tokens[0], word) {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *conditionParser) next() (string, error) {
	if len(p.tokens) == 0 {
		return "", p.source.fault("the condition ends where the name of a search should follow")
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	return token, nil
}

func (p *conditionParser) or() (term, error) { return p.chain("or", p.and) }

func (p *conditionParser) and() (term, error) { return p.chain("and", p.unary) }

func (p *conditionParser) chain(operator string, operand func() (term, error)) (term, error) {
	var operands []term
	for more := true; more; more = p.accept(operator) {
		t, err := operand()
		if err != nil {
			return term{}, err
		}
		operands = append(operands, t)
	}
	return combine(operator, operands), nil
}

func (p *conditionParser) unary() (term, error) {
	if p.depth++; p.depth > maxNesting {
		return term{}, p.source.fault("the condition is nested more than %d deep", maxNesting)
	}
	defer func() { p.depth-- }()
	switch {
	case p.accept("not"):
		t, err := p.unary()
		return not(t), err
	case p.accept("("):
		t, err := p.or()
		if err == nil && !p.accept(")") {
			err = p.source.fault("a bracket in the condition is not closed")
		}
		return t, err
	}
	word, err := p.next()
	if err != nil {
		return term{}, err
	}
	if p.accept("of") {
		return p.quantified(word)
	}
	return p.selected(word, "or", func(name string) bool { return name == word })
}

func (p *conditionParser) quantified(quantity string) (term, error) {
	operator := map[string]string{"1": "or", "any": "or", "all": "and"}[strings.ToLower(quantity)]
	if operator == "" {
		return term{}, p.source.fault("%q is not a Sigma condition", quantity+" of").hint(`use "1 of" or "all of"`)
	}
	written, err := p.next()
	if err != nil {
		return term{}, err
	}
	parts := strings.Split(written, "*")
	if strings.EqualFold(written, "them") {
		parts = []string{"", ""}
	}
	return p.selected(written, operator, func(name string) bool {
		// A name that starts with an underscore is taken only when asked for as such.
		return (!strings.HasPrefix(name, "_") || written[0] == '_') && matchesParts(name, parts)
	})
}

func (p *conditionParser) selected(written, operator string, wanted func(name string) bool) (term, error) {
	var terms []term
	for _, s := range p.searches {
		if wanted(s.name) {
			terms = append(terms, s.term)
			p.size += s.term.size
		}
	}
	if len(terms) == 0 {
		return term{}, p.source.fault("the condition names %q, and the detection has no such search", written).hint("it has: " + p.searchNames())
	}
	if p.size > maxTextBytes {
		return term{}, tooLarge(p.source)
	}
	return combine(operator, terms), nil
}

func (p *conditionParser) searchNames() string {
	var names []string
	for _, s := range p.searches {
		names = append(names, s.name)
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

// matchesParts tests a name against a pattern that was split at its stars.
func matchesParts(name string, parts []string) bool {
	rest, ok := strings.CutPrefix(name, parts[0])
	last := len(parts) - 1
	if last == 0 {
		return ok && rest == ""
	}
	for i := 1; ok && i < last; i++ {
		_, rest, ok = strings.Cut(rest, parts[i])
	}
	return ok && strings.HasSuffix(rest, parts[last])
}
