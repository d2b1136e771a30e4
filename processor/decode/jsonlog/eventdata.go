package jsonlog

import (
	"strings"

	"github.com/valyala/fastjson"
)

// addEventData adds the fields under an EventData key: an object, a list of
// unnamed items, or either of those or XML inside a string.
func (r *record) addEventData(data *fastjson.Value) error {
	if data.Type() == fastjson.TypeString {
		text := strings.TrimSpace(r.text(data))
		switch {
		case text == "":
			return nil
		case text[0] == '<':
			return r.xml.Data(text, &r.event)
		case text[0] == '{' || text[0] == '[':
			if err := checkValues(text); err != nil {
				return err
			}
			if inner, err := r.inner.Parse(text); err == nil {
				data = inner
			}
		}
	}
	if object := data.GetObject(); object != nil {
		r.addAll(object)
	} else {
		r.add("Data", data)
	}
	return nil
}
