package pipeline

import (
	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mappings/ids"
	"github.com/valence-siem/valence/mlscore/connection"
	"github.com/valence-siem/valence/processor/evidence"
	"github.com/valence-siem/valence/processor/hybrid"
	"github.com/valence-siem/valence/processor/window"
)

// A network is the labeler's part of the hybrid detector. The zero value has no classifier.
type network struct {
	scorer *connection.Scorer
	weight connection.Weight
}

// observeNetwork puts an IDS alert, or a rated connection, where the two will meet.
func (l *Labeler) observeNetwork(e *mappings.Event, pane *window.Pane) {
	switch n := &l.network; {
	case ids.Is(e):
		l.Tally.IDSAlerts++
		a := ids.AlertOf(e)
		pane.Hybrid.AddAlert(&a, n.weight)
	case n.scorer != nil && connection.Is(e):
		n.rate(e, pane, &l.Panes)
	}
}

func (n *network) rate(e *mappings.Event, pane *window.Pane, panes *window.Collector) {
	var r connection.Record
	r.Read(e)
	flow, rating := r.Flow(), n.scorer.Rate(r.Features)
	c := hybrid.NewConnection(flow, e.Time, r.Length(), rating)
	pane.Hybrid.AddConnection(c)
	// An alert that states no direction may take the responder for the client.
	if flow.LooksReversed() || r.Answered() && !flow.Reversed().LooksReversed() {
		panes.PaneOfResponder(e).Hybrid.AddConnection(c)
	}
	if rating.Flagged && n.weight.Alone > 0 {
		client, local := flow.Client.Addr(), e.Text("local_orig")
		fromOutside := client.IsGlobalUnicast() && !client.IsPrivate() && local != "true" && local != "T"
		seen := sighting{event: e, id: evidence.Identify(e), pane: pane}
		seen.record(hybrid.Flag(n.weight, fromOutside))
	}
}

// checkIDSClock reads the panes twice: for a sample of the alerts, and for their connections.
func (s *Scan) checkIDSClock() (*hybrid.WrongClock, error) {
	var check hybrid.ClockCheck
	for _, visit := range []paneVisitor{
		func(p *window.Pane) { check.AddAlerts(&p.Hybrid) },
		func(p *window.Pane) { check.AddConnections(p.Start, &p.Hybrid) },
	} {
		if err := s.panes.Read(func(evidence.Entity) window.EntityReader { return visit }); err != nil {
			return nil, err
		}
	}
	return check.Result(), nil
}

type paneVisitor func(*window.Pane)

func (visit paneVisitor) Add(p *window.Pane) { visit(p) }

func (paneVisitor) Finish() {}
