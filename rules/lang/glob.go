package lang

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// A glob is the stretches of a pattern between its stars.
type glob []stretch

type stretch []piece

// A piece is literal text, or else one character: of a set, or any if there is none.
type piece struct{ literal, set string }

func parseGlob(pattern string) (glob, error) {
	var g glob
	var current stretch
	var literal strings.Builder
	endLiteral := func() {
		if literal.Len() > 0 {
			current = append(current, piece{literal: literal.String()})
			literal.Reset()
		}
	}
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '*':
			endLiteral()
			g, current = append(g, current), nil
		case '?':
			endLiteral()
			current = append(current, piece{})
		case '[':
			// A set is never empty, so a bracket straight after the opening one is a member.
			length := 1 + strings.IndexByte(pattern[min(i+2, len(pattern)):], ']')
			if length == 0 {
				return nil, errors.New("this glob has a [ that never closes; write [[] for the character itself")
			}
			if set := pattern[i+1 : i+1+length]; utf8.RuneCountInString(set) == 1 {
				literal.WriteString(set)
			} else {
				endLiteral()
				current = append(current, piece{set: set})
			}
			i += length + 1
		default:
			literal.WriteByte(pattern[i])
		}
	}
	endLiteral()
	return append(g, current), nil
}

// matches places each middle stretch as early as it can, which never loses a match.
func (g glob) matches(text string) bool {
	text, ok := g[0].cutPrefix(text)
	if !ok || len(g) == 1 {
		return ok && text == ""
	}
	for _, s := range g[1 : len(g)-1] {
		if text, ok = s.cutThrough(text); !ok {
			return false
		}
	}
	return g[len(g)-1].ends(text)
}

func (s stretch) cutPrefix(text string) (rest string, ok bool) {
	for _, p := range s {
		if p.literal != "" {
			text, ok = strings.CutPrefix(text, p.literal)
		} else {
			r, size := utf8.DecodeRuneInString(text)
			text, ok = text[size:], p.admits(r, size)
		}
		if !ok {
			return "", false
		}
	}
	return text, true
}

// cutThrough returns what follows the first occurrence of the stretch.
func (s stretch) cutThrough(text string) (rest string, ok bool) {
	for {
		if len(s) > 0 && s[0].literal != "" {
			at := strings.Index(text, s[0].literal)
			if at < 0 {
				return "", false
			}
			text = text[at:]
		}
		if rest, ok = s.cutPrefix(text); ok || text == "" {
			return rest, ok
		}
		_, size := utf8.DecodeRuneInString(text)
		text = text[size:]
	}
}

func (s stretch) ends(text string) bool {
	for i, ok := len(s)-1, false; i >= 0; i-- {
		if p := s[i]; p.literal != "" {
			text, ok = strings.CutSuffix(text, p.literal)
		} else {
			r, size := utf8.DecodeLastRuneInString(text)
			text, ok = text[:len(text)-size], p.admits(r, size)
		}
		if !ok {
			return false
		}
	}
	return true
}

func (p piece) admits(r rune, size int) bool {
	return size > 0 && (p.set == "" || strings.ContainsRune(p.set, r))
}
