package correlate

import "slices"

// Sort puts cells in the order that a Replay takes them.
func Sort(cells []*Cell) {
	// Most comparisons end at the group, and need not then visit the cell.
	type entry struct {
		group uint64
		cell  *Cell
	}
	entries := make([]entry, len(cells))
	for i, c := range cells {
		entries[i] = entry{c.Group.Hi, c}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case a.group < b.group:
			return -1
		case a.group > b.group:
			return 1
		}
		return a.cell.Compare(&b.cell.Key)
	})
	for i, e := range entries {
		cells[i] = e.cell
	}
}

// A Replay judges finished logs, one depth of chain after another. It holds a
// few spans of one group at a time.
type Replay struct {
	Set      *Set
	OnFiring func(Firing)
	OnFeed   func(*Cell) // a cell of a deeper correlation

	group Group
	due   int64
}

// Add takes the next cell in sorted order.
func (r *Replay) Add(c *Cell) {
	const spansHeld = 4
	if len(r.group.Cells) > 0 && r.group.ID != c.Group {
		r.Finish()
	}
	p := r.Set.plans[c.Correlation]
	if len(r.group.Cells) == 0 {
		r.group.reset(c)
		r.due = c.Slot + spansHeld*p.span
	}
	if c.Slot >= r.due {
		r.judge(c.Slot)
		r.group.Seal(r.Set, c.Slot)
		r.due = c.Slot + spansHeld*p.span
	}
	r.group.Add(r.Set, c)
}

// Finish ends the current group. Its open spans are judged as they stand.
func (r *Replay) Finish() {
	if len(r.group.Cells) > 0 {
		r.judge(End)
		r.group.Cells = r.group.Cells[:0]
	}
}

// judge withdraws nothing, since no later cell comes before the clock.
func (r *Replay) judge(clock int64) {
	_, added := r.group.Judge(r.Set, clock)
	for i := range added {
		if firing, ok := r.group.Firing(r.Set, &added[i]); ok {
			r.OnFiring(firing)
		}
		for _, cell := range r.group.Feeds(r.Set, &added[i]) {
			r.OnFeed(cell)
		}
	}
}
