package mappings

import "strings"

func named(field string) reader {
	return func(e *Event) (string, bool) { return e.Get(field) }
}

// renamed makes readers from pairs of a rule's name and the event's name.
func renamed(pairs map[string]string) readers {
	r := make(readers, len(pairs))
	for name, native := range pairs {
		r[strings.ToLower(name)] = named(native)
	}
	return r
}

func either(first, second reader) reader {
	return func(e *Event) (string, bool) {
		if value, ok := first(e); ok {
			return value, true
		}
		return second(e)
	}
}

// converted passes a present value through convert, which may find nothing in it.
func converted(read reader, convert func(string) (string, bool)) reader {
	return func(e *Event) (string, bool) {
		if value, ok := read(e); ok {
			return convert(value)
		}
		return "", false
	}
}

// oneOf tests whether a field has one of the values.
func oneOf(read reader, values ...string) func(*Event) bool {
	return func(e *Event) bool {
		value, _ := read(e)
		return containsFold(values, value)
	}
}

// withoutSpaces finds "New Value" for a rule that says NewValue, as Sigma prescribes, or New_Value, as some do.
func withoutSpaces(field string) reader {
	return func(e *Event) (string, bool) {
		for i := range e.fields {
			if f := &e.fields[i]; len(f.name) >= len(field) && equalIgnoringSpaces(f.name, field) {
				return e.text(f)
			}
		}
		return "", false
	}
}

func equalIgnoringSpaces(spaced, joined string) bool {
	for {
		word, rest, more := strings.Cut(spaced, " ")
		tail, ok := cutPrefixFold(joined, word)
		if !ok || !more {
			return ok && tail == ""
		}
		spaced, joined = rest, strings.TrimPrefix(tail, "_")
	}
}

func cutPrefixFold(s, prefix string) (string, bool) {
	if len(s) < len(prefix) || !strings.EqualFold(s[:len(prefix)], prefix) {
		return s, false
	}
	return s[len(prefix):], true
}

// setting finds the value of key in text such as "MD5=1,SHA1=2".
func setting(key, separator string) func(string) (string, bool) {
	key += "="
	return func(text string) (string, bool) {
		for item := range strings.SplitSeq(text, separator) {
			if value, ok := cutPrefixFold(strings.TrimSpace(item), key); ok {
				return value, true
			}
		}
		return "", false
	}
}
