package classify

import "slices"

// A grower builds trees depth first, reordering the rows that it is given.
type grower struct {
	*sample
	splitFinder
	maxDepth int
	// choose finds a node's split. Its histogram is nil if the root's was.
	choose func(rows []int32, h histogram, total tally) split

	nodes  tree
	totals []tally // by node
	spare  []histogram
	failed []int32
}

// grow returns a tree whose leaves have no values yet, and leaves each node's
// tally in totals. The histogram is of the rows, or nil; it is overwritten.
func (g *grower) grow(rows []int32, h histogram) tree {
	g.nodes, g.totals = append(g.nodes[:0], node{}), append(g.totals[:0], g.total(rows))
	g.failed = slices.Grow(g.failed[:0], len(g.rows))[:len(g.rows)]
	g.divide(0, rows, h, 1)
	return slices.Clone(g.nodes)
}

func (g *grower) divide(at int32, rows []int32, h histogram, depth int) {
	total := g.totals[at]
	if total.weight < 2*g.minWeight {
		return
	}
	best := g.choose(rows, h, total)
	if best.gain <= 0 {
		return
	}
	first := int32(len(g.nodes))
	g.nodes[at] = node{Test: best.test, Children: first}
	g.nodes, g.totals = append(g.nodes, node{}, node{}), append(g.totals, best.passed, total.minus(best.passed))
	if depth == g.maxDepth {
		return
	}
	small, large := g.partition(rows, best.test)
	smallAt, largeAt := first, first+1
	if len(small) > len(large) {
		small, large, smallAt, largeAt = large, small, largeAt, smallAt
	}
	if h == nil {
		g.divide(smallAt, small, nil, depth+1)
	} else {
		part := g.takeOut(h, small)
		g.divide(smallAt, small, part, depth+1)
		g.spare = append(g.spare, part)
	}
	g.divide(largeAt, large, h, depth+1)
}

// takeOut counts the smaller child, and leaves the larger one's histogram in h.
func (g *grower) takeOut(h histogram, rows []int32) (part histogram) {
	if last := len(g.spare) - 1; last >= 0 {
		part, g.spare = g.spare[last], g.spare[:last]
	} else {
		part = g.newHistogram()
	}
	g.count(part, rows)
	for i, bin := range part {
		h[i] = h[i].minus(bin)
	}
	return part
}

// partition keeps the rows' order, so memory is read forward, and has no branch
// to mispredict.
func (g *grower) partition(rows []int32, t test) (passed, failed []int32) {
	codes, aside := g.byColumn[t.Column], g.failed
	var kept, moved int32
	for _, row := range rows {
		rows[kept], aside[moved] = row, row
		branch := t.branch(codes[row])
		kept, moved = kept+1-branch, moved+branch
	}
	copy(rows[kept:], aside[:moved])
	return rows[:kept], rows[kept:]
}

// fill gives the latest tree's leaves their values.
func (g *grower) fill(t tree, value func(tally) float64) tree {
	for i := range t {
		if t[i].Children == 0 {
			t[i].Value = float32(value(g.totals[i]))
		}
	}
	return t
}
