package sigma

import (
	"slices"
	"strings"
)

// A pattern is a Sigma string with its escapes resolved: characters, and these marks.
type pattern []rune

const (
	anyRun rune = -1 - iota
	anyCharacter
	anyDash
)

// dashes may each begin a flag on a Windows command line.
const dashes = "-/–—―"

// parsePattern unescapes once. A backslash escapes the characters in escapable,
// and before any other it is itself.
func parsePattern(text, escapable string) pattern {
	written := []rune(text)
	p := make(pattern, 0, len(written)+2)
	for i := 0; i < len(written); i++ {
		switch c := written[i]; {
		case c == '\\' && i+1 < len(written) && strings.ContainsRune(escapable, written[i+1]):
			i++
			p = append(p, written[i])
		case c == '*':
			p = append(p, anyRun)
		case c == '?':
			p = append(p, anyCharacter)
		default:
			p = append(p, c)
		}
	}
	return p
}

// markDashes makes every dash stand for all of them, and counts them.
func (p pattern) markDashes() (count int) {
	for i, c := range p {
		if c > 0 && strings.ContainsRune(dashes, c) {
			p[i] = anyDash
			count++
		}
	}
	return count
}

// spellings writes out every choice of dashes.
func (p pattern) spellings() []pattern {
	i := slices.Index(p, anyDash)
	if i < 0 {
		return []pattern{p}
	}
	var all []pattern
	for _, dash := range dashes {
		spelling := slices.Clone(p)
		spelling[i] = dash
		all = append(all, spelling.spellings()...)
	}
	return all
}

func (p pattern) plain() bool {
	return !slices.ContainsFunc(p, func(c rune) bool { return c < 0 })
}

// A form is the simplest test that a pattern allows.
type form uint8

const (
	equal form = iota
	prefix
	suffix
	infix
	glob
	present
	formCount
)

// place adds the wildcards of contains, startswith or endswith, and returns the
// pattern's form with that form's operand.
func (p pattern) place(placement string) (form, string) {
	openStart := placement == "contains" || placement == "endswith"
	openEnd := placement == "contains" || placement == "startswith"
	for len(p) > 0 && p[0] == anyRun {
		p, openStart = p[1:], true
	}
	for len(p) > 0 && p[len(p)-1] == anyRun {
		p, openEnd = p[:len(p)-1], true
	}
	switch {
	case !p.plain():
		return glob, p.glob(openStart, openEnd)
	case len(p) == 0 && (openStart || openEnd):
		return present, ""
	case openStart && openEnd:
		return infix, string(p)
	case openStart:
		return suffix, string(p)
	case openEnd:
		return prefix, string(p)
	}
	return equal, string(p)
}

func (p pattern) glob(openStart, openEnd bool) string {
	var b strings.Builder
	if openStart {
		b.WriteByte('*')
	}
	for _, c := range p {
		switch c {
		case anyRun:
			b.WriteByte('*')
		case anyCharacter:
			b.WriteByte('?')
		case anyDash:
			b.WriteString("[" + dashes + "]")
		case '*', '?', '[':
			b.WriteString("[" + string(c) + "]")
		default:
			b.WriteRune(c)
		}
	}
	if openEnd {
		b.WriteByte('*')
	}
	return b.String()
}
