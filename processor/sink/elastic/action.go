package elastic

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/go-faster/jx"

	"github.com/valence-siem/valence/processor/sink"
)

const (
	maxIDBytes  = 512
	monthLayout = "2006.01"
)

// mergeScript overwrites an alert and keeps the fields that others added. A plain
// partial update would do, but for the parts that can shrink as an alert changes.
const mergeScript = `void merge(Map into, Map from) {` +
	` for (def e : from.entrySet()) {` +
	` def old = into.get(e.getKey());` +
	` if (old instanceof Map && e.getValue() instanceof Map) { merge(old, e.getValue()); }` +
	` else { into.put(e.getKey(), e.getValue()); } } }` +
	` Map alert = ctx._source;` +
	` if (params.replay && (alert.valence?.evidence_count ?: 0) > (params.alert.valence?.evidence_count ?: 0)) { ctx.op = 'none'; return; }` +
	` alert.keySet().removeAll(['threat', 'rule', 'related']);` +
	` if (alert.host instanceof Map) { alert.host.remove('ip'); }` +
	` if (alert.destination instanceof Map) { alert.destination.keySet().removeAll(['domain', 'ip', 'port']);` +
	` if (alert.destination.isEmpty()) { alert.remove('destination'); } }` +
	` if (alert.valence instanceof Map) { alert.valence.keySet().removeAll(['value', 'models', 'evidence', 'facts', 'feedback', 'key_events', 'leaves']); }` +
	` alert.valence?.triage?.remove('superseded_at');` +
	` merge(alert, params.alert);`

// supersedeScript deletes an alert, unless that would lose a verdict: then it marks the alert, for package stored to hand it on.
const supersedeScript = `def triage = ctx._source.valence?.triage;` +
	` if (triage?.verdict == null) { ctx.op = 'delete'; } else { triage.superseded_at = ctx._now; }`

// index names a document's index by its month in UTC. Times from clocks that are
// plainly wrong share one index.
func (s *Sink) index(doc *sink.Document) string {
	if doc.Kind == sink.Entity {
		return s.templates[doc.Kind].Name
	}
	return s.templates[doc.Kind].Name + "-" + period(doc.Time)
}

func period(t time.Time) string {
	if t = t.UTC(); t.Year() >= 2000 && t.Year() < 2100 {
		return t.Format(monthLayout)
	}
	return "undated"
}

// appendAction appends a document's lines of a bulk request.
func (s *Sink) appendAction(body []byte, doc *sink.Document) []byte {
	id := jx.Writer{}
	id.Str(doc.ID)
	target := fmt.Sprintf(`"_index":"%s","_id":%s`, s.index(doc), id.Buf)
	switch {
	case doc.Body == nil && doc.Kind == sink.Alert:
		return fmt.Appendf(body, `{"update":{%s,"retry_on_conflict":3}}`+"\n"+`{"script":{"source":"%s"}}`+"\n", target, supersedeScript)
	case doc.Body == nil:
		return fmt.Appendf(body, `{"delete":{%s}}`+"\n", target)
	case doc.Kind == sink.Alert:
		return fmt.Appendf(body, `{"update":{%s,"retry_on_conflict":3}}`+"\n"+
			`{"scripted_upsert":true,"upsert":{},"script":{"source":"%s","params":{"replay":%t,"alert":%s}}}`+"\n",
			target, mergeScript, s.options.Replay, bytes.TrimSpace(doc.Body))
	case doc.Kind == sink.Campaign, doc.Kind == sink.Entity:
		return fmt.Appendf(body, `{"index":{%s}}`+"\n%s\n", target, bytes.TrimSpace(doc.Body))
	}
	return fmt.Appendf(body, `{"create":{%s}}`+"\n%s\n", target, bytes.TrimSpace(doc.Body))
}

// flaw names what would make the server refuse a whole request over this document.
func flaw(doc *sink.Document) string {
	switch {
	case doc.ID == "" || len(doc.ID) > maxIDBytes:
		return fmt.Sprintf("its id must have 1 to %d bytes", maxIDBytes)
	case doc.Body != nil && (bytes.IndexByte(bytes.TrimSpace(doc.Body), '\n') >= 0 || !jx.Valid(doc.Body)):
		return "it is not one line of JSON"
	}
	return ""
}

// lastOfEachAlert drops all but the last write of each alert, so that a retried
// early version cannot land on top of a later one.
func lastOfEachAlert(docs []sink.Document) []*sink.Document {
	type key struct{ period, id string }
	seen := map[key]bool{}
	kept := make([]*sink.Document, 0, len(docs))
	for i := len(docs) - 1; i >= 0; i-- {
		if kind := docs[i].Kind; kind == sink.Alert || kind == sink.Campaign || kind == sink.Entity {
			k := key{period(docs[i].Time), docs[i].ID}
			if seen[k] {
				continue
			}
			seen[k] = true
		}
		kept = append(kept, &docs[i])
	}
	slices.Reverse(kept)
	return kept
}
