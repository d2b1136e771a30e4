package jsonlog

import (
	"errors"
	"fmt"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mappings/ecs"
	"github.com/valence-siem/valence/processor/decode/eventxml"
	"github.com/valence-siem/valence/processor/decode/format"
	"github.com/valence-siem/valence/processor/decode/idslog"
	"github.com/valence-siem/valence/processor/decode/message"
	"github.com/valence-siem/valence/processor/decode/splunk"
)

const (
	maxValues = 1 << 16 // bounds the parser's memory, which is about a hundred bytes a value
	maxKeys   = 2048    // bounds the time that looking a field up takes
)

var errUnknownShape = errors.New("JSON object is neither a Windows event nor a Zeek record in a known shape")

// A member is a key and its value. Asking a value for its type unescapes it,
// so that is left until somebody reads the field.
type member struct {
	key   string
	value *fastjson.Value
	role  role
}

// A record is the space that one JSON object after another is read into.
type record struct {
	event   mappings.Event
	from    *origin
	written string // the whole record; empty once a value has been replaced
	single  origin // of DecodeOne
	named   origin // stands in for from where an envelope names the Zeek log
	parser  fastjson.Parser
	inner   fastjson.Parser // for JSON inside a string
	arena   fastjson.Arena  // for values that replace the written ones
	members []member        // the object's own, then nested ones that became fields
	own     int             // how many members are the object's own
	byRole  [roleCount]*fastjson.Value
	scratch []byte // text that is made rather than found

	restorer ecs.Restorer
	items    []*fastjson.Value // of a list that is being gathered
	wrapped  fastjson.Parser   // for a whole record inside a string
	depth    int               // of wrappers around the object
	inText   bool              // the object is in wrapped

	inserted mappings.Event // positional values, once they have names
	texts    []string
	messages message.Parser
	raw      splunk.Parser
	xml      eventxml.Parser
	idsClock idslog.Clock

	quirks
}

// quirks are what a shipper did to every value of a record.
type quirks struct {
	keepsEntities bool // it may have copied values out of Event XML without unescaping them
	escapedTwice  bool // it escaped values for JSON twice, and put the message in quotes
	typed         bool // it wrote each value by its type: numbers are decimal in Event XML too, and GUIDs lack braces
}

func (r *record) read(text []byte, from *origin) error {
	value, err := parseObject(&r.parser, strings.TrimSuffix(format.View(text), ",")) // as in lines copied out of an array
	if err != nil {
		return err
	}
	r.from, r.written, r.depth, r.inText = from, format.View(text), 0, false
	return r.readObject(value.GetObject())
}

func (r *record) readObject(object *fastjson.Object) error {
	if object.Len() > maxKeys {
		return fmt.Errorf("%w: more than %d keys", format.ErrTooLarge, maxKeys)
	}
	r.event.Reset(r)
	r.members, r.scratch = r.members[:0], r.scratch[:0]
	r.quirks = quirks{}
	clear(r.byRole[:])
	object.Visit(func(key []byte, value *fastjson.Value) {
		r.members = append(r.members, member{})
		m := &r.members[len(r.members)-1] // filled in place, which is faster than a copy
		m.key, m.value, m.role = format.View(key), value, roleOf(format.View(key))
		if r.byRole[m.role] == nil {
			r.byRole[m.role] = value
		}
	})
	r.own = len(r.members)
	return r.readShape()
}

func (r *record) has(key role) bool { return r.byRole[key] != nil }

// get finds one of the object's own members by a key that has no role.
func (r *record) get(key string) *fastjson.Value {
	for i := range r.members[:r.own] {
		if r.members[i].key == key {
			return r.members[i].value
		}
	}
	return nil
}

// add makes a field of a value that is nested or renamed.
func (r *record) add(name string, value *fastjson.Value) {
	r.event.AddDeferred(name, len(r.members))
	r.members = append(r.members, member{key: name, value: value})
}

func (r *record) addAll(object *fastjson.Object) {
	object.Visit(func(key []byte, value *fastjson.Value) { r.add(format.View(key), value) })
}

func parseObject(parser *fastjson.Parser, text string) (*fastjson.Value, error) {
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, fmt.Errorf("%w: not a JSON object: %.40q", format.ErrMalformed, text)
	}
	if err := checkValues(text); err != nil {
		return nil, err
	}
	value, err := parser.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%w: invalid JSON: %s", format.ErrMalformed, innermost(err))
	}
	return value, nil
}

// innermost drops the parser's chain of "cannot parse", and its quotation of the record.
func innermost(err error) string {
	cause, _, _ := strings.Cut(err.Error(), "; unparsed tail")
	cause, _, _ = strings.Cut(cause, `: "`)
	if i := strings.LastIndex(cause, ": "); i >= 0 {
		cause = cause[i+2:]
	}
	return fmt.Sprintf("%.80s", cause)
}

func checkValues(text string) error {
	if len(text) <= 2*maxValues {
		return nil
	}
	count, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			count++
		}
	}
	if count > maxValues {
		return fmt.Errorf("%w: more than %d JSON values", format.ErrTooLarge, maxValues)
	}
	return nil
}
