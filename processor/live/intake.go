package live

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"go.uber.org/zap"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/decode"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/pipeline"
	"github.com/valence-siem/valence/processor/window"
	"github.com/valence-siem/valence/rules/correlate"
	"github.com/valence-siem/valence/rules/match"
)

const (
	chunksPerRound = 64
	chunksPerTurn  = 8
)

// A round is what one Step has read.
type round struct {
	panes    []*window.Pane
	cells    []*correlate.Cell
	labelled []*alert.Labelled
	tally    pipeline.Tally
	blind    []match.Blind
	backlog  bool
	// horizon is how far the logs with a backlog have been read. Nothing after it is final.
	horizon evidence.Millis
}

// The intake reads a backlog level in event time, so that one log of a host
// does not make its others late, and reads new lines before any backlog.
type intake struct {
	sources  sources
	log      *zap.Logger
	labelers []*pipeline.Labeler
	behind   map[Stream]evidence.Millis // where each log with a backlog has got to
}

func newIntake(sources sources, engine *pipeline.Engine, log *zap.Logger) *intake {
	in := &intake{sources: sources, log: log, behind: map[Stream]evidence.Millis{}}
	in.use(engine)
	return in
}

// use changes the rules between two rounds, when the labelers are empty.
func (in *intake) use(engine *pipeline.Engine) {
	in.labelers = nil
	for range runtime.GOMAXPROCS(0) {
		in.labelers = append(in.labelers, engine.NewLabeler(true))
	}
}

// A piece is one chunk, and what was found in it.
type piece struct {
	stream   Stream
	chunk    decode.Chunk
	last     evidence.Millis // the time of its last event
	labelled []*alert.Labelled
}

func (in *intake) read() (*round, error) {
	var streams []Stream
	for _, s := range in.sources {
		ready, err := s.Poll()
		if err != nil {
			return nil, err
		}
		streams = append(streams, ready...)
	}
	r := &round{horizon: evidence.End}
	var pieces []*piece
	for _, stream := range streams {
		if _, known := in.behind[stream]; !known {
			in.behind[stream] = evidence.Beginning
			if len(pieces) < chunksPerRound {
				pieces = in.take(pieces, stream, 2)
			}
		}
	}
	in.decode(pieces, r)
	for budget := chunksPerRound; budget > 0 && len(in.behind) > 0; budget -= max(1, len(pieces)) {
		pieces = in.take(nil, in.furthestBehind(), chunksPerTurn)
		in.decode(pieces, r)
	}
	for _, reached := range in.behind {
		r.backlog, r.horizon = true, min(r.horizon, reached)
	}
	in.collect(r)
	return r, nil
}

func (in *intake) furthestBehind() (furthest Stream) {
	for stream, reached := range in.behind {
		if furthest == nil || cmp.Or(cmp.Compare(reached, in.behind[furthest]), cmp.Compare(stream.Path(), furthest.Path())) < 0 {
			furthest = stream
		}
	}
	return furthest
}

func (in *intake) take(pieces []*piece, stream Stream, chunks int) []*piece {
	for range chunks {
		chunk, err := stream.Next()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				in.log.Warn("cannot read a log", zap.String("path", stream.Path()), zap.Error(err))
			}
			delete(in.behind, stream)
			break
		}
		pieces = append(pieces, &piece{stream: stream, chunk: chunk, last: evidence.Beginning})
	}
	return pieces
}

func (in *intake) decode(pieces []*piece, r *round) {
	var next atomic.Int64
	var done sync.WaitGroup
	for _, labeler := range in.labelers[:min(len(in.labelers), len(pieces))] {
		done.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(pieces); i = int(next.Add(1)) - 1 {
				pieces[i].chunk.Decode(timedLabeler{labeler, pieces[i]})
				pieces[i].labelled = labeler.TakeLabelled()
			}
		})
	}
	done.Wait()
	for _, p := range pieces {
		r.labelled = append(r.labelled, p.labelled...)
		if _, behind := in.behind[p.stream]; behind && p.last != evidence.Beginning {
			in.behind[p.stream] = p.last
		}
	}
}

type timedLabeler struct {
	*pipeline.Labeler
	piece *piece
}

func (t timedLabeler) Event(e *mappings.Event) {
	t.piece.last = evidence.At(e.Time)
	t.Labeler.Event(e)
}

func (in *intake) collect(r *round) {
	for _, labeler := range in.labelers {
		if labeler.Tally.Events > 0 {
			r.blind = append(r.blind, labeler.Blind()...)
		}
		r.panes = append(r.panes, labeler.Panes.Take()...)
		r.cells = append(r.cells, labeler.Cells.Take()...)
		r.tally.Add(&labeler.Tally)
		labeler.Tally = pipeline.Tally{}
	}
	slices.SortFunc(r.panes, func(a, b *window.Pane) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), a.Entity.Compare(b.Entity))
	})
}
