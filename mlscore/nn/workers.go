package nn

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	columnBlock = 64
	// Below this many operations, waking another core costs more than it saves.
	parallelOperations = 1 << 22
)

// A worker is one core's scratch space.
type worker struct{ scratch []float32 }

func (w *worker) zeroes(size int) []float32 {
	w.scratch = slices.Grow(w.scratch[:0], size)[:size]
	clear(w.scratch)
	return w.scratch
}

type workers []*worker

func newWorkers() workers {
	all := make(workers, runtime.GOMAXPROCS(0))
	for i := range all {
		all[i] = new(worker)
	}
	return all
}

// each calls do on every block of 0 up to size. Blocks write separate results
// and their edges are fixed, so the number of cores cannot change a sum.
func (all workers) each(size, block, operations int, do func(w *worker, from, to int)) {
	var claimed atomic.Int64
	drain := func(w *worker) {
		for {
			from := int(claimed.Add(1)-1) * block
			if from >= size {
				return
			}
			do(w, from, min(from+block, size))
		}
	}
	var helpers sync.WaitGroup
	for _, w := range all[1:min(len(all), 1+operations/parallelOperations, 1+size/block)] {
		helpers.Go(func() { drain(w) })
	}
	drain(all[0])
	helpers.Wait()
}
