// Package alert folds an entity's evidence into episodes, ranks them by the
// value tree, and writes alerts and matches as ECS documents.
package alert

import (
	"slices"
	"strconv"

	"github.com/valence-siem/valence/processor/evidence"
)

// An Episode is the evidence that makes one alert.
type Episode struct {
	ID         string
	Host       string // the entity's name as its first evidence has it
	Start, End evidence.Millis
	Lane       Lane
	Rank       int // of its first evidence, among the items of that instant
	Evidence   evidence.Set
	Anomalies  evidence.Set // each window model's strongest verdict
	Ongoing    bool         // a day of one behaviour that does not stop
	Addresses  []string     // its host's own, as of its last evidence
}

// newEpisode names an episode by its entity and first evidence. The lane keeps
// apart the episodes that can start at one instant.
func newEpisode(lane, host string, start evidence.Millis) *Episode {
	return &Episode{ID: IDOf(lane, host, strconv.FormatInt(int64(start), 10)), Host: host, Start: start, End: start}
}

// Daily makes an episode of one day's evidence of a behaviour.
func Daily(host string, item evidence.Evidence) *Episode {
	episode := newEpisode(item.Key, host, item.First)
	episode.add(item)
	episode.Ongoing = item.Last-item.First >= ongoingAfter
	return episode
}

func (e *Episode) add(item evidence.Evidence) {
	e.Evidence.Add(item)
	e.End = max(e.End, item.Last)
}

func (e *Episode) addAnomaly(a *evidence.Anomaly) {
	if held := e.Anomalies.Find(a.Key); held == nil {
		e.Anomalies = append(e.Anomalies, a.Evidence)
	} else if a.Verdict.Score > held.Verdict.Score {
		*held = a.Evidence
	}
}

// lastEvent is the time of the last event that a rule or a model picked out.
func (e *Episode) lastEvent() evidence.Millis {
	last := e.Start
	for i := range e.Evidence {
		last = max(last, e.Evidence[i].Last)
	}
	return last
}

func (e *Episode) clone() *Episode {
	if e == nil {
		return nil
	}
	copied := *e
	copied.Evidence, copied.Anomalies = slices.Clone(e.Evidence), slices.Clone(e.Anomalies)
	return &copied
}
