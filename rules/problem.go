package rules

import (
	"fmt"
	"strings"
)

// A Problem says where a rule file is wrong, what is wrong, and what to try.
type Problem struct {
	Position
	RuleID  string // empty where the id is not known
	Message string
	Hint    string
}

func (p Problem) Error() string {
	var b strings.Builder
	if p.File != "" {
		b.WriteString(p.Where() + ": ")
	}
	if p.RuleID != "" {
		fmt.Fprintf(&b, "rule %q: ", p.RuleID)
	}
	b.WriteString(p.Message)
	if p.Hint != "" {
		b.WriteString("\nhint: " + p.Hint)
	}
	return b.String()
}

// Where writes the position as file:line:column, or as much of it as is known.
func (p Position) Where() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Warn adds to the rule's warnings.
func (r *Rule) Warn(at Position, message, hint string) {
	r.Warnings = append(r.Warnings, Problem{Position: at, RuleID: r.ID, Message: message, Hint: hint})
}
