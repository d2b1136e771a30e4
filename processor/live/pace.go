package live

import (
	"runtime/metrics"
	"time"
)

// A pace decides when to save, since nothing is read meanwhile.
type pace struct {
	savedAt     time.Time
	saveTook    time.Duration
	dueAt       time.Time // zero until a save is due
	collections uint64    // of garbage, at the last look
}

func (p *pace) saved(began, ended time.Time) {
	p.savedAt, p.saveTook, p.dueAt = ended, ended.Sub(began), time.Time{}
}

func (r *Runner) checkpointDue(now time.Time) bool {
	// A backlog changes many minutes, and a transaction is held in memory several times over.
	const minutes, spareShelves, mostCells = 2, 256, 32_000
	if len(r.tracks.changed) > minutes*len(r.tracks.byID)/tracksPerShelf+spareShelves {
		return true
	}
	return r.due(now, len(r.groups.unsavedCells) > mostCells, collections())
}

// due spaces slow saves so that they take a tenth of the time, unless much has changed. A slow
// one also waits for a garbage collection to end: it then has the most room for its own garbage.
func (p *pace) due(now time.Time, muchChanged bool, collections uint64) bool {
	const restPerSave, longestRest, slow, longestWait = 10, time.Minute, 100 * time.Millisecond, 10 * time.Second
	collected := collections != p.collections
	p.collections = collections
	if !muchChanged && now.Sub(p.savedAt) < min(max(checkpointEvery, restPerSave*p.saveTook), longestRest) {
		return false
	}
	if p.dueAt.IsZero() {
		p.dueAt = now
	}
	return p.saveTook < slow || collected || now.Sub(p.dueAt) >= longestWait
}

func collections() uint64 {
	sample := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
