package main

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/valence-siem/valence/testdata/office"
	"github.com/valence-siem/valence/testdata/topic"
)

// share has two instances read a topic, and kills the one that has read more when half of it has come.
func (r *recording) share(t *testing.T) office.Index {
	const partitions = 4
	lines, shared := slices.Collect(bytes.Lines(r.lines)), topic.New(t, partitions)
	victim, survivor := shared.Start(r.engine, nil), shared.Start(r.engine, nil)
	read := func(i *topic.Instance) int { return int(i.Status().Events) }
	if !topic.Await(func() bool { return victim.Partitions() == partitions/2 && survivor.Partitions() == partitions/2 }) {
		t.Fatal("the instances do not share the topic")
	}
	shared.Write(lines[:len(lines)/2])
	if !topic.Await(func() bool { return read(victim)+read(survivor) >= len(lines)/2 }) {
		t.Fatal("the instances do not read the first half")
	}
	if read(victim) < read(survivor) {
		victim, survivor = survivor, victim
	}
	victim.Kill()
	shared.Write(lines[len(lines)/2:])
	topic.Await(func() bool {
		s := survivor.Status()
		return len(s.Inputs) == partitions && !s.Backlog && read(victim)+read(survivor) >= len(lines)
	})
	shared.Quieten()
	topic.Await(func() bool { return maps.Equal(r.want, matchesAndAlerts(shared.Index())) })
	survivor.Stop()
	if notices := shared.Notices(); len(notices) == 0 || len(shared.Shrunk()) > 0 {
		t.Errorf("%d notices, and these alerts shrank: %v", len(notices), shared.Shrunk())
	}
	return matchesAndAlerts(shared.Index())
}
