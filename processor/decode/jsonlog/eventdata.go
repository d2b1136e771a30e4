package jsonlog

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/valyala/fastjson"

	"github.com/valence-siem/valence/processor/decode/format"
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
			return r.addXML(text)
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

// addXML makes a field of each innermost element under the root.
func (r *record) addXML(text string) error {
	if strings.Count(text, "<")+strings.Count(text, "=") > maxValues {
		return fmt.Errorf("%w: more than %d XML tags and attributes", format.ErrTooLarge, maxValues)
	}
	decoder := xml.NewDecoder(strings.NewReader(text))
	var name string // of the element that has had no child yet
	var content []byte
	var unnamed []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return fmt.Errorf("%w: EventData: %.120q", format.ErrMalformed, err.Error())
		}
		switch token := token.(type) {
		case xml.StartElement:
			name, content = fieldName(token), content[:0]
		case xml.CharData:
			content = append(content, token...)
		case xml.EndElement:
			if name == "Data" {
				unnamed = append(unnamed, string(content))
			} else if name != "" && name != "EventData" {
				r.event.Add(name, string(content))
			}
			name = ""
		}
	}
	if unnamed != nil {
		r.event.Add("Data", strings.Join(unnamed, "\n"))
	}
	return nil
}

func fieldName(element xml.StartElement) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "Name" && element.Name.Local == "Data" {
			return attribute.Value
		}
	}
	return element.Name.Local
}
