package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strconv"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/decode"
)

func textRows() []row {
	const formats = "windows/formats/"
	return []row{
		decodeRow("xml-event-viewer", formats+"xml/event-viewer*"),
		decodeRow("xml-splunk", formats+"xml/splunk-*"),
		decodeRow("splunk-classic", formats+"splunk-classic/*"),
		decodeRow("csv-splunk-xml", formats+"splunk-csv/sysmon*"),
		decodeRow("csv-splunk-classic", formats+"splunk-csv/security*"),
		decodeRow("csv-event-viewer", formats+"event-viewer-csv/security*"),
		decodeRow("csv-sentinel", formats+"sentinel-csv/*"),
		decodeRow("csv-powershell", formats+"powershell/*"),
		rewrittenRow("csv-evtxecmd", formats+"xml/splunk-*", asEvtxECmdRows),
	}
}

// asEvtxECmdRows writes a sample's events as that tool's CSV, without the columns that its maps fill.
func asEvtxECmdRows(sample []byte) ([]byte, error) {
	var out bytes.Buffer
	rows := evtxECmdRows{{"EventRecordId", "TimeCreated", "EventId", "Provider", "Channel", "Computer", "ChunkNumber", "Payload"}}
	if err := decodeAll(bytes.NewReader(sample), &rows); err != nil {
		return nil, err
	}
	err := csv.NewWriter(&out).WriteAll(rows)
	return out.Bytes(), err
}

type evtxECmdRows [][]string

func (r *evtxECmdRows) Event(borrowed *mappings.Event) {
	e := borrowed.Snapshot()
	var items []map[string]string
	for name, value := range borrowed.Fields() {
		items = append(items, map[string]string{"@Name": name, "#text": value})
	}
	data, _ := json.Marshal(items) // text always encodes
	*r = append(*r, []string{
		strconv.FormatUint(e.RecordID, 10), e.Time.Format("2006-01-02 15:04:05.0000000"), strconv.Itoa(e.Code),
		e.Provider, e.Channel, e.Host, "0", `{"EventData":{"Data":` + string(data) + "}}",
	})
}

func (*evtxECmdRows) Skip(decode.Skip) {}
