package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// An input is logs that were made for one row.
type input struct {
	path   string
	events int
}

// A maker writes an input into an empty folder.
type maker func(w *workload, dir string) (input, error)

// A timer measures one way to scan an input.
type timer func(w *workload, in input) (measurement, error)

func wholeScanRows() []row {
	return []row{
		{"start", "", on(oneEvent, startUp(false))},
		{"start-sigmahq", "", on(oneEvent, startUp(true))},
		{"processes", "sigma-go-processes", on(processes(200_000), wholeScan)},
		{"sigma-go-processes", "", on(processes(500), sigmaGoOnAll)},
		{"rules-x10", "rules-x1", on(recordings(1, allInOne), timesTheRules(10))},
		{"rules-x1", "", on(recordings(1, allInOne), timesTheRules(1))},
		{"large-2-cores", "large-1-core", on(recordings(1, allInOne), onCores("2"))},
		{"large-1-core", "", on(recordings(1, allInOne), onCores("1"))},
		{"small-2-cores", "small-1-core", on(recordings(1, 50), onCores("2"))},
		{"small-1-core", "", on(recordings(1, 50), onCores("1"))},
		{"scan-evtx", "scan-evtx-as-json", on(atomicLogs, wholeScan)},
		{"scan-evtx-as-json", "", on(emitted(atomicLogs), wholeScan)},
		{"scan-ecs", "scan-flat", on(emitted(quarter), wholeScan)},
		{"scan-flat", "", on(quarter, wholeScan)},
	}
}

func on(write maker, measure timer) func(*workload) (measurement, error) {
	return func(w *workload) (measurement, error) {
		dir, err := os.MkdirTemp("", "valence-bench")
		if err != nil {
			return measurement{}, err
		}
		defer os.RemoveAll(dir)
		in, err := write(w, dir)
		if err != nil {
			return measurement{}, err
		}
		return measure(w, in)
	}
}

func scanWith(w *workload, in input, flags ...string) (measurement, error) {
	m, err := middleOf(func() (measurement, error) {
		return measureValence(w, in.events, slices.Concat([]string{"scan", "--format", "ndjson"}, flags, []string{in.path})...)
	})
	if info, statErr := os.Stat(in.path); statErr == nil && !info.IsDir() {
		m.Bytes = info.Size()
	}
	return m, err
}

func wholeScan(w *workload, in input) (measurement, error) {
	return scanWith(w, in, "--rules", w.rules)
}

func startUp(sigmaHQ bool) timer {
	return func(w *workload, in input) (measurement, error) {
		if sigmaHQ {
			return scanWith(w, in, "--rules", filepath.Dir(w.rules))
		}
		return scanWith(w, in)
	}
}

func onCores(count string) timer {
	return func(w *workload, in input) (measurement, error) {
		if err := os.Setenv("GOMAXPROCS", count); err != nil { // each row has a process of its own
			return measurement{}, err
		}
		m, err := wholeScan(w, in)
		m.ByWall = true
		return m, err
	}
}

// timesTheRules leaves out the time of a scan of one event, which is that of loading the rules.
func timesTheRules(times int) timer {
	return func(w *workload, in input) (measurement, error) {
		dir := filepath.Join(filepath.Dir(in.path), "rules")
		if err := copyRules(w.rules, dir, times-1); err != nil {
			return measurement{}, err
		}
		flags := []string{"--rules", w.rules, "--rules", dir}
		loading, err := on(oneEvent, func(w *workload, one input) (measurement, error) { return scanWith(w, one, flags...) })(w)
		if err != nil {
			return measurement{}, err
		}
		m, err := scanWith(w, in, flags...)
		m.CPU, m.Wall = m.CPU-loading.CPU, m.Wall-loading.Wall
		return m, err
	}
}

func sigmaGoOnAll(w *workload, in input) (measurement, error) {
	return sigmaGoOn(w, in.path, 1)
}

// emitted turns an input into what `--emit events` prints for it, which is ECS.
func emitted(write maker) maker {
	return func(w *workload, dir string) (input, error) {
		in, err := write(w, dir)
		if err != nil {
			return in, err
		}
		out, err := os.Create(filepath.Join(dir, "emitted.jsonl"))
		if err != nil {
			return in, err
		}
		command := exec.Command(w.valence, "scan", "--emit", "events", in.path)
		command.Stdout, command.Stderr = out, os.Stderr
		return input{out.Name(), in.events}, cmp.Or(command.Run(), out.Close())
	}
}
