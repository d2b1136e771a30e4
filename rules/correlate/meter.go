package correlate

import (
	"math"
	"math/big"
	"slices"

	"github.com/valence-siem/valence/rules"
)

// A meter measures a span as marks enter and leave it, in time order.
type meter interface {
	add(mark)
	remove(mark)
	read(start int64) float64
}

func (p *plan) newMeter() meter {
	switch p.Type {
	case rules.ValueCount:
		return &distinct{counts: map[uint64]int{}}
	case rules.Temporal:
		return &distinct{counts: map[uint64]int{}, steps: true}
	case rules.TemporalOrdered:
		return &sequence{runs: make([][2]run, len(p.steps))}
	case rules.ValueSum, rules.ValueAverage:
		return new(sum)
	}
	return new(count)
}

// measureSpan also returns the mark that best shows the result.
func (p *plan) measureSpan(span []mark) (float64, mark) {
	last := span[len(span)-1]
	switch p.Type {
	case rules.ValuePercentile:
		return percentile(span, p.Percentile), last
	case rules.ValueShare:
		return rarestShare(span)
	}
	m := p.newMeter()
	for _, each := range span {
		m.add(each)
	}
	if p.Type == rules.ValueAverage {
		return m.read(span[0].time) / float64(len(span)), last
	}
	return m.read(span[0].time), last
}

type count int

func (c *count) add(mark)           { *c++ }
func (c *count) remove(mark)        { *c-- }
func (c *count) read(int64) float64 { return float64(*c) }

// distinct counts values, or else steps.
type distinct struct {
	counts map[uint64]int
	steps  bool
}

func (d *distinct) key(m mark) uint64 {
	if d.steps {
		return uint64(m.cell.Step)
	}
	return m.value
}

func (d *distinct) add(m mark) { d.counts[d.key(m)]++ }

func (d *distinct) remove(m mark) {
	if d.counts[d.key(m)]--; d.counts[d.key(m)] == 0 {
		delete(d.counts, d.key(m))
	}
}

func (d *distinct) read(int64) float64 { return float64(len(d.counts)) }

// sum is exact, so that a number which has left the span leaves no rounding behind.
type sum struct {
	whole      int64
	rest, term big.Float
}

func (s *sum) add(m mark)    { s.change(math.Float64frombits(m.value)) }
func (s *sum) remove(m mark) { s.change(-math.Float64frombits(m.value)) }

func (s *sum) change(by float64) {
	const anyFloatBits = 2200
	if by == math.Trunc(by) && math.Abs(by) < 1<<32 {
		s.whole += int64(by)
		return
	}
	s.rest.SetPrec(anyFloatBits).Add(&s.rest, s.term.SetFloat64(by))
}

func (s *sum) read(int64) float64 {
	rest, _ := s.rest.Float64()
	return float64(s.whole) + rest
}

// A sequence finds the most steps that occur in order.
type sequence struct {
	// runs has, for each step, the runs that end with its latest event, and with the one before.
	runs [][2]run
}

type run struct {
	event  uint64
	starts []int64 // the latest start of a run of each length, from 1
}

func (s *sequence) add(m mark) {
	own := &s.runs[m.cell.Step]
	if own[0].event != m.value {
		own[0], own[1] = run{m.value, append(own[1].starts[:0], own[0].starts...)}, own[0]
	}
	own[0].extend(0, m.time)
	for _, earlier := range s.runs[:m.cell.Step] {
		// One event that matches two steps does not follow itself.
		before := earlier[0]
		if before.event == m.value {
			before = earlier[1]
		}
		for i, start := range before.starts {
			own[0].extend(i+1, start)
		}
	}
}

func (r *run) extend(i int, start int64) {
	if i == len(r.starts) {
		r.starts = append(r.starts, start)
	}
	r.starts[i] = max(r.starts[i], start)
}

func (s *sequence) remove(mark) {}

func (s *sequence) read(start int64) float64 {
	longest := 0
	for _, runs := range s.runs {
		for i, began := range runs[0].starts {
			if began >= start {
				longest = max(longest, i+1)
			}
		}
	}
	return float64(longest)
}

// percentile interpolates between the two nearest ranks, so that 50 is the median.
func percentile(span []mark, percent float64) float64 {
	values := make([]float64, len(span))
	for i, m := range span {
		values[i] = math.Float64frombits(m.value)
	}
	slices.Sort(values)
	rank, part := math.Modf(percent * float64(len(values)-1) / 100)
	low, high := values[int(rank)], values[min(int(rank)+1, len(values)-1)]
	return low + float64(part*(high-low))
}

func rarestShare(span []mark) (percent float64, rarest mark) {
	counts := map[uint64]int{}
	for _, m := range span {
		counts[m.value]++
	}
	rarest = span[0]
	for _, m := range span {
		if counts[m.value] <= counts[rarest.value] {
			rarest = m
		}
	}
	return 100 * float64(counts[rarest.value]) / float64(len(span)), rarest
}
