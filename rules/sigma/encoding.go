package sigma

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
)

// maxEncodedDashes bounds windash before an encoding, where each dash
// multiplies the spellings by five.
const maxEncodedDashes = 4

// checkEncodings refuses the chains that could never match.
func (c *chain) checkEncodings() error {
	for i, encoding := range c.encodings {
		if !isBase64(encoding) && (i+1 == len(c.encodings) || !isBase64(c.encodings[i+1])) {
			return c.key.fault("%s gives bytes that a log's text never holds", encoding).hint("follow it with base64 or base64offset")
		}
		if encoding == "base64" && slices.Contains(c.encodings[:i], "base64offset") {
			return c.key.fault("base64offset gives fragments, which base64 cannot encode as a whole").hint("use base64offset for both")
		}
	}
	if c.has("base64offset") && c.placement != "contains" {
		return c.key.fault("base64offset gives fragments from the middle of a value").hint("follow it with contains")
	}
	return nil
}

func isBase64(encoding string) bool { return strings.HasPrefix(encoding, "base64") }

// encode applies the encodings in written order.
func (c *chain) encode(value *node, p pattern, dashCount int) ([]pattern, error) {
	if slices.Contains(p, anyRun) || slices.Contains(p, anyCharacter) {
		return nil, value.fault("a wildcard cannot be encoded").hint(`write \* or \? for the sign itself`)
	}
	if dashCount > maxEncodedDashes {
		return nil, value.fault("windash can vary at most %d dashes in an encoded value", maxEncodedDashes).hint("list the flags as separate values, with all")
	}
	var patterns []pattern
	size := 0
	for _, spelling := range p.spellings() {
		texts := []string{string(spelling)}
		for _, encoding := range c.encodings {
			var next []string
			for _, text := range texts {
				if size += len(text); size > maxTextBytes {
					return nil, tooLarge(value)
				}
				next = append(next, encoded(encoding, text)...)
			}
			texts = next
		}
		for _, text := range texts {
			if text == "" && c.has("base64offset") {
				return nil, value.fault("%q is too short for base64offset, and would match anything", value.text)
			}
			patterns = append(patterns, pattern(text))
		}
	}
	return patterns, nil
}

func encoded(encoding, text string) []string {
	switch encoding {
	case "base64":
		return []string{base64.StdEncoding.EncodeToString([]byte(text))}
	case "base64offset":
		return []string{base64Fragment(text, 0), base64Fragment(text, 1), base64Fragment(text, 2)}
	case "utf16be":
		return []string{utf16Bytes(text, binary.BigEndian)}
	case "utf16":
		text = "\ufeff" + text
	}
	return []string{utf16Bytes(text, binary.LittleEndian)}
}

// base64Fragment gives the characters that text alone decides, when shift bytes precede it.
func base64Fragment(text string, shift int) string {
	whole := base64.RawStdEncoding.EncodeToString(append(make([]byte, shift), text...))
	start, end := (shift*8+5)/6, (shift+len(text))*8/6
	return whole[min(start, end):end]
}

func utf16Bytes(text string, order binary.AppendByteOrder) string {
	var bytes []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		bytes = order.AppendUint16(bytes, unit)
	}
	return string(bytes)
}
