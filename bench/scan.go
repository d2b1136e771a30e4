package main

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

// scan measures a whole `valence scan` of the recordings, from start to exit.
func scan(flags ...string) func(*workload) (measurement, error) {
	return func(w *workload) (measurement, error) {
		events := 0
		if err := eachLine(w.recordings, func([]byte) { events++ }); err != nil { // this also warms the page cache
			return measurement{}, err
		}
		return scanWith(w, input{w.recordings, events}, append([]string{"--rules", w.rules}, flags...)...)
	}
}

// measureValence times one command from start to exit.
func measureValence(w *workload, events int, arguments ...string) (measurement, error) {
	return measureCommand(exec.Command(w.valence, arguments...), events)
}

func measureCommand(command *exec.Cmd, events int) (measurement, error) {
	command.Stderr = os.Stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return measurement{}, err
	}
	usage := command.ProcessState.SysUsage().(*syscall.Rusage)
	return measurement{Events: events, CPU: cpuTime(usage), Wall: time.Since(start), PeakBytes: peakBytes(usage)}, nil
}
