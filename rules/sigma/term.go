package sigma

import (
	"regexp"
	"slices"
	"strings"

	"github.com/valence-siem/valence/rules/lang"
)

const (
	lineWidth = 100
	// maxTextBytes bounds a translation, which repeats a search each time that
	// the condition names it.
	maxTextBytes = 8 << 20
)

// A term is a piece of the translated condition: one test, or an operator over terms.
type term struct {
	operator string // "and", "or" or "not"; empty for a test
	test     string
	field    string // set where the term tests the value of one field
	operands []term
	size     int // about the length of its text
}

func test(text string) term { return term{test: text, size: len(text)} }

func allOf(operands ...term) term { return combine("and", operands) }

func anyOf(operands ...term) term { return combine("or", operands) }

func not(t term) term {
	if t.operator == "not" {
		return t.operands[0]
	}
	return term{operator: "not", operands: []term{t}, size: t.size + len("not ()")}
}

func combine(operator string, operands []term) term {
	if len(operands) == 1 {
		return operands[0]
	}
	t := term{operator: operator, operands: operands}
	for _, operand := range operands {
		t.size += operand.size + len(" and ")
	}
	return t
}

// guardExclusions makes an exclusion ask whether its field is there, where the
// source's native events never have it. In Sigma such an exclusion excludes
// nothing; unguarded, it would leave the matcher unable to decide the rule.
func (t term) guardExclusions(lacks func(field string) bool, negated bool) term {
	switch {
	case t.field != "" && negated && lacks(t.field):
		return allOf(test(fieldText(t.field)+" != nil"), t)
	case t.operator == "not":
		return not(t.operands[0].guardExclusions(lacks, !negated))
	case t.operator == "":
		return t
	}
	operands := make([]term, len(t.operands))
	for i, operand := range t.operands {
		operands[i] = operand.guardExclusions(lacks, negated)
	}
	return combine(t.operator, operands)
}

// String writes a short term on one line, and a long one with a line for each operand.
func (t term) String() string {
	var b strings.Builder
	t.write(&b, "")
	return b.String()
}

func (t term) write(b *strings.Builder, indent string) {
	switch t.operator {
	case "":
		b.WriteString(t.test)
	case "not":
		b.WriteString("not ")
		t.operands[0].writeBracketed(b, indent)
	default:
		t.writeOperands(b, indent, t.size > lineWidth)
	}
}

func (t term) writeOperands(b *strings.Builder, indent string, long bool) {
	for i, operand := range t.operands {
		if i > 0 && long {
			b.WriteString("\n" + indent + t.operator + " ")
		} else if i > 0 {
			b.WriteString(" " + t.operator + " ")
		}
		switch operand.operator {
		case "", "not":
			operand.write(b, indent)
		case t.operator:
			operand.writeOperands(b, indent, long)
		default:
			operand.writeBracketed(b, indent)
		}
	}
}

func (t term) writeBracketed(b *strings.Builder, indent string) {
	open, end := "(", ")"
	if t.operator != "" && t.size > lineWidth {
		open, end = "(\n"+indent+"  ", "\n"+indent+")"
	}
	b.WriteString(open)
	t.write(b, indent+"  ")
	b.WriteString(end)
}

func quoteAll(texts []string) []string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = lang.Quote(text)
	}
	return quoted
}

// oneOrList writes one literal as itself, and several as a list.
func oneOrList(literals []string) string {
	if len(literals) == 1 {
		return literals[0]
	}
	return "[" + strings.Join(literals, ", ") + "]"
}

func equalsOneOf(subject string, literals []string) term {
	if len(literals) == 1 {
		return test(subject + " == " + literals[0])
	}
	return test(subject + " in " + oneOrList(literals))
}

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
	reserved   = strings.Fields("and or not in matches contains startsWith endsWith let if else nil true false")
)

// fieldText writes a field as an identifier where the language allows that.
func fieldText(name string) string {
	isReserved := func(part string) bool { return slices.Contains(reserved, part) }
	if identifier.MatchString(name) && !lang.IsConstant(name) && !slices.ContainsFunc(strings.Split(name, "."), isReserved) {
		return name
	}
	return "field(" + lang.Quote(name) + ")"
}
