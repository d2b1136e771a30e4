package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"syscall"
	"text/tabwriter"
	"time"
)

type measurement struct {
	Events    int
	Bytes     int64 // of input; zero where the row does not count them
	CPU, Wall time.Duration
	ServerCPU time.Duration // of OpenSearch, where a row uses it
	PeakBytes int64         // zero where the benchmark's own memory would count
	ByWall    bool          // the ratio compares time on the clock
}

func (m measurement) eventsPerCPUSecond() float64 { return float64(m.Events) / m.CPU.Seconds() }

func cpuTime(usage *syscall.Rusage) time.Duration {
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func peakBytes(usage *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss * 1024
}

// measureHere times work in this process, garbage collection included.
func measureHere(events int, work func() error) (measurement, error) {
	runtime.GC()
	var before, after syscall.Rusage
	start := time.Now()
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &before); err != nil {
		return measurement{}, err
	}
	if err := work(); err != nil {
		return measurement{}, err
	}
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	return measurement{Events: events, CPU: cpuTime(&after) - cpuTime(&before), Wall: time.Since(start)}, err
}

const shortRuns = 5

// middleOf gives the median of some runs by the clock, since a few seconds are easily disturbed.
func middleOf(measure func() (measurement, error)) (_ measurement, err error) {
	runs := make([]measurement, shortRuns)
	for i := range runs {
		if runs[i], err = measure(); err != nil {
			return measurement{}, err
		}
	}
	slices.SortFunc(runs, func(a, b measurement) int { return cmp.Compare(a.Wall, b.Wall) })
	return runs[shortRuns/2], nil
}

func printTable(out io.Writer, rows []row, results map[string]measurement) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "row\tevents\tCPU s\twall s\tevents/CPU-s\tMB/CPU-s\tpeak MB\tratio")
	for _, r := range rows {
		m, rate, peak, ratio := results[r.name], "-", "-", "-"
		if m.Bytes > 0 {
			rate = fmt.Sprintf("%.0f", float64(m.Bytes)/1e6/m.CPU.Seconds())
		}
		if m.PeakBytes > 0 {
			peak = fmt.Sprintf("%.0f", float64(m.PeakBytes)/1e6)
		}
		if peer, ok := results[r.peer]; ok {
			ratio = fmt.Sprintf("%.1f x %s", m.eventsPerCPUSecond()/peer.eventsPerCPUSecond(), r.peer)
			if m.ByWall {
				ratio = fmt.Sprintf("%.2f x %s, by the clock", peer.Wall.Seconds()/m.Wall.Seconds(), r.peer)
			}
		}
		fmt.Fprintf(table, "%s\t%d\t%.2f\t%.2f\t%.0f\t%s\t%s\t%s\n",
			r.name, m.Events, m.CPU.Seconds(), m.Wall.Seconds(), m.eventsPerCPUSecond(), rate, peak, ratio)
		if server := (measurement{Events: m.Events, CPU: m.ServerCPU}); server.CPU > 0 {
			fmt.Fprintf(table, "  its server\t%d\t%.2f\t-\t%.0f\t-\t-\t%.1f x our CPU\n",
				m.Events, server.CPU.Seconds(), server.eventsPerCPUSecond(), server.CPU.Seconds()/m.CPU.Seconds())
		}
	}
	return table.Flush()
}
