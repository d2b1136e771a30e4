package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/decode"
)

// asSplunkRows puts each event's XML in a row of Splunk's JSON export.
func asSplunkRows(xml []byte) ([]byte, error) {
	var out bytes.Buffer
	rows := json.NewEncoder(&out)
	rows.SetEscapeHTML(false)
	for event := range bytes.SplitAfterSeq(bytes.TrimSpace(xml), []byte("</Event>")) {
		if len(event) == 0 {
			continue
		}
		result := map[string]string{"_raw": string(bytes.TrimSpace(event)), "sourcetype": "XmlWinEventLog"}
		if err := rows.Encode(map[string]any{"preview": false, "result": result}); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// asWinEvents writes events as `Get-WinEvent | ConvertTo-Json` does by default,
// which leaves their fields to be read from the message.
func asWinEvents(sample []byte) ([]byte, error) {
	var events winEvents
	if err := decodeAll(bytes.NewReader(sample), &events); err != nil {
		return nil, err
	}
	return json.MarshalIndent(events, "", "    ")
}

type winEvents []map[string]any

func (w *winEvents) Event(e *mappings.Event) {
	s := e.Snapshot()
	*w = append(*w, map[string]any{
		"Id": s.Code, "LogName": s.Channel, "ProviderName": s.Provider, "MachineName": s.Host, "RecordId": s.RecordID,
		"Level": s.Level, "TimeCreated": fmt.Sprintf("/Date(%d)/", s.Time.UnixMilli()), "Message": s.Event().Text("Message"),
		"Properties": slices.Repeat([]string{"System.Diagnostics.Eventing.Reader.EventProperty"}, len(s.Fields)),
	})
}

func (*winEvents) Skip(decode.Skip) {}
