package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

const (
	allInOne     = math.MaxInt
	quarterEvery = 4 // an index is loaded with the same events, so that the rows compare
)

// A logWriter spreads lines over the files of a folder.
type logWriter struct {
	dir     string
	perFile int
	events  int
	file    *os.File
	buffer  bufio.Writer
	err     error
}

func (l *logWriter) add(line []byte) {
	if l.events%l.perFile == 0 {
		l.closeFile()
		file, err := os.Create(filepath.Join(l.dir, fmt.Sprintf("%07d.jsonl", l.events)))
		l.file, l.err = file, cmp.Or(l.err, err)
		l.buffer.Reset(file)
	}
	l.events++
	_, _ = fmt.Fprintf(&l.buffer, "%s\n", line) // Flush reports a fault
}

func (l *logWriter) closeFile() {
	if l.file != nil {
		l.err = cmp.Or(l.err, l.buffer.Flush(), l.file.Close())
	}
}

func (l *logWriter) finish(readErr error) (input, error) {
	l.closeFile()
	in := input{l.dir, l.events}
	if l.perFile == allInOne && l.file != nil {
		in.path = l.file.Name()
	}
	return in, cmp.Or(readErr, l.err)
}

func quarter(w *workload, dir string) (input, error) {
	return recordings(quarterEvery, allInOne)(w, dir)
}

// recordings writes one in every so many of their events.
func recordings(every, perFile int) maker {
	return func(w *workload, dir string) (input, error) {
		out, seen := logWriter{dir: dir, perFile: perFile}, 0
		return out.finish(eachLine(w.recordings, func(line []byte) {
			if seen++; seen%every == 0 {
				out.add(line)
			}
		}))
	}
}

func oneEvent(w *workload, dir string) (input, error) { return processes(1)(w, dir) }

// processes cycles through the recordings' Sysmon process events, and numbers their paths and command lines.
func processes(count int) maker {
	return func(w *workload, dir string) (input, error) {
		var samples [][]byte
		err := eachLine(w.recordings, func(line []byte) {
			if bytes.Contains(line, []byte(`"ParentCommandLine":"`)) {
				samples = append(samples, bytes.Clone(line))
			}
		})
		if len(samples) == 0 {
			return input{}, cmp.Or(err, fmt.Errorf("no process event in %s", w.recordings))
		}
		out, stride := logWriter{dir: dir, perFile: allInOne}, max(1, len(samples)/count)
		for i := range count {
			line := samples[i*stride%len(samples)]
			for _, before := range []string{`Image":"C:\\`, `CommandLine":"`} {
				line = bytes.ReplaceAll(line, []byte(before), numbered(before, i))
			}
			out.add(line)
		}
		return out.finish(err)
	}
}

// numbered adds a folder to a path, or a word to a command line.
func numbered(before string, number int) []byte {
	if before[len(before)-1] == '\\' {
		return fmt.Appendf(nil, `%s%d\\`, before, number)
	}
	return fmt.Appendf(nil, "%s%d ", before, number)
}

func atomicLogs(w *workload, _ string) (input, error) {
	archive := filepath.Join(w.data, "windows", "evtx", "atomic-evtx.tar.zst")
	dir, err := cached(archive, func(dir string) error { return untarZstd(archive, dir) })
	if err != nil {
		return input{}, err
	}
	records, err := parseLogs(dir, 1, valenceEVTX)
	return input{dir, records}, err
}

// copyRules writes copies of each rule with another id, and another letter inside each
// quoted text. Filters stay whole, or a copy would match all that they excuse.
func copyRules(from, to string, copies int) error {
	id, word := regexp.MustCompile(`(?m)^id: (.{8})-.{4}`), regexp.MustCompile(`(?m)((?:- |: )'[^'\n]*?[A-Za-z]{2}[G-Zg-z])`) // which no address has
	if err := os.Mkdir(to, 0o755); err != nil {
		return err
	}
	// A folder without rules is refused, so there is always this one.
	err := os.WriteFile(filepath.Join(to, "lists.yml"), []byte("lists: {unused: [x]}\n"), 0o644)
	return cmp.Or(err, eachFile(from, ".yml", func(path string) error {
		text, err := os.ReadFile(path)
		head, detection, _ := bytes.Cut(text, []byte("\ndetection:"))
		selections, _, _ := bytes.Cut(detection, []byte("\n    filter"))
		for n := 0; n < copies && err == nil; n++ {
			changed := slices.Concat(id.ReplaceAll(head, fmt.Appendf(nil, "id: ${1}-%04d", n)), []byte("\ndetection:"),
				word.ReplaceAll(selections, fmt.Appendf(nil, "${1}%c", 'q'+n)), detection[len(selections):])
			err = os.WriteFile(filepath.Join(to, fmt.Sprint(n, "_", filepath.Base(path))), changed, 0o644)
		}
		return err
	}))
}
