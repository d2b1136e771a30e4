package alert

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mappings/ecs"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/sink"
)

// schemaVersion is the version of the alert and match documents.
const schemaVersion = 1

// maxListed bounds the evidence that a document spells out. rule.* names every rule.
const maxListed = 25

// Document writes the alert as ECS.
func (a *Alert) Document(d *ecs.Document) {
	d.SetTime("@timestamp", a.Start.Time())
	d.SetText("message", a.Title())
	setEnvelope(d, a.ID, "alert", "valence.alerts", a.Severity)
	d.SetTime("event.start", a.Start.Time())
	d.SetTime("event.end", a.End.Time())
	d.SetFloat("event.risk_score", a.RiskScore)
	d.SetText("event.reason", a.Reason())
	d.SetText("host.name", a.Host)
	if a.Entity.Family == mappings.Zeek && a.Entity.IsAddress() {
		d.SetText("source.ip", a.Entity.Name)
	}
	d.SetThreat(a.Techniques, a.Tactics)
	a.setRules(d)

	d.SetText("valence.entity", a.Entity.Name)
	d.SetText("valence.level", a.Severity.String())
	d.SetBool("valence.ongoing", a.Ongoing)
	d.SetFloat("valence.value.known", a.Points.Known)
	d.SetFloat("valence.value.unknown", a.Points.Unknown)
	d.SetFloat("valence.value.precision", a.Points.Precision)
	d.SetFloat("valence.value.asset", a.Points.Asset)
	d.SetFloat("valence.value.floor", a.Points.Floor)
	d.SetBool("valence.models.enabled", a.Models.Enabled)
	d.SetFloat("valence.models.technique", rounded(a.Models.Technique))
	d.SetFloat("valence.models.anomaly", rounded(a.Models.Anomaly))
	d.SetInt("valence.evidence_count", a.EvidenceCount())
	a.setEvidence(d)
}

func setEnvelope(d *ecs.Document, id, kind, dataset string, severity Severity) {
	d.SetText("event.id", id)
	d.SetText("event.kind", kind)
	d.SetText("event.module", "valence")
	d.SetText("event.dataset", dataset)
	d.SetTexts("event.category", []string{"intrusion_detection"})
	d.SetInt("event.severity", int64(severity))
	d.SetInt("valence.schema", schemaVersion)
}

func (a *Alert) setRules(d *ecs.Document) {
	var ids, names, authors, references []string
	for _, item := range a.Rules {
		ids, names = append(ids, item.Key), append(names, item.Rule.Title)
		authors, references = append(authors, item.Rule.Authors...), append(references, item.Rule.References...)
	}
	d.SetTexts("rule.id", ids)
	d.SetTexts("rule.name", names)
	d.SetTexts("rule.author", slices.Compact(slices.Sorted(slices.Values(authors))))
	d.SetTexts("rule.reference", slices.Compact(slices.Sorted(slices.Values(references))))
}

func (a *Alert) setEvidence(d *ecs.Document) {
	const maxListedFindings = 5
	findings := a.Findings[:min(len(a.Findings), maxListedFindings)]
	listed := slices.Concat(a.Rules[:min(len(a.Rules), maxListed-len(findings))], findings)
	d.SetInt("valence.evidence_omitted", int64(len(a.Evidence)-len(listed)))
	items := objects(listed, evidenceDocument)
	if a.Anomaly != nil {
		items = append(items, objects([]*evidence.Anomaly{a.Anomaly}, anomalyDocument)...)
	}
	d.SetJSON("valence.evidence", array(items))
}

func evidenceDocument(item evidence.Evidence, d *ecs.Document) {
	if item.Rule != nil {
		d.SetText("kind", "rule")
		d.SetText("rule_id", item.Key)
		d.SetText("title", item.Rule.Title)
		d.SetText("level", item.Rule.Level.String())
		d.SetTexts("techniques", item.Rule.Techniques)
	} else {
		d.SetText("kind", "technique_network")
		d.SetFloat("score", rounded(float64(item.Finding.Threat)))
		d.SetTexts("techniques", likelyTechniques(*item.Finding))
	}
	d.SetInt("count", item.Count)
	d.SetTime("first", item.First.Time())
	d.SetTime("last", item.Last.Time())
	d.SetJSON("events", array(objects(item.Samples, sampleDocument)))
}

func sampleDocument(sample *evidence.Sample, d *ecs.Document) {
	e := sample.Event.Event()
	d.SetTime("time", sample.Time.Time())
	d.SetText("channel", e.Channel)
	if e.Family == mappings.Windows {
		d.SetInt("code", int64(e.Code))
	}
	d.SetText("summary", evidence.Summary(e))
}

func anomalyDocument(a *evidence.Anomaly, d *ecs.Document) {
	d.SetText("kind", "anomaly")
	d.SetFloat("score", rounded(float64(a.Score)))
	d.SetTime("first", a.First.Time())
	d.SetTime("last", a.Last.Time())
	d.SetTexts("features", a.Why)
}

func objects[T any](items []T, write func(T, *ecs.Document)) []string {
	var d ecs.Document
	encoded := make([]string, len(items))
	for i, item := range items {
		d.Reset()
		write(item, &d)
		encoded[i] = string(d.AppendJSON(nil))
	}
	return encoded
}

func array(encoded []string) []byte { return []byte("[" + strings.Join(encoded, ",") + "]") }

// Columns are the names of an alert's cells.
func Columns() []string {
	return []string{"risk_score", "severity", "start", "end", "entity", "techniques", "title", "example", "rules", "authors", "reason", "id"}
}

// Cells writes the alert as a row.
func (a *Alert) Cells() []string {
	var titles, authors []string
	for _, item := range a.Rules {
		titles, authors = append(titles, item.Rule.Title), append(authors, item.Rule.Authors...)
	}
	return []string{
		strconv.FormatFloat(a.RiskScore, 'f', -1, 64), a.Severity.String(),
		a.Start.Time().Format(time.RFC3339), a.End.Time().Format(time.RFC3339), a.Host,
		strings.Join(a.Techniques, " "), a.Title(), a.Example(), strings.Join(titles, "; "),
		strings.Join(slices.Compact(slices.Sorted(slices.Values(authors))), "; "), a.Reason(), a.ID,
	}
}

// Encode builds the alert's document for a sink.
func (a *Alert) Encode(b *sink.Batch) sink.Document {
	return b.Encode(sink.Alert, a.ID, a.Start.Time(), a)
}
