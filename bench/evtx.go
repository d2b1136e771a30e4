package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	velocidex "www.velocidex.com/golang/evtx"
)

func evtxRows() []row {
	const folders, smallFiles = "timelines/win10-aptsimulator.tar.zst", "evtx/atomic-evtx.tar.zst"
	return []row{
		{"evtx", "velocidex", eventLogs(folders, 20, valenceEVTX)},
		{"velocidex", "", eventLogs(folders, 1, velocidexEVTX)},
		{"evtx-small", "velocidex-small", eventLogs(smallFiles, 3, valenceEVTX)},
		{"velocidex-small", "", eventLogs(smallFiles, 1, velocidexEVTX)},
	}
}

// eventLogs measures a parser that gives the number of records in a file, over every log in an archive.
func eventLogs(archive string, passes int, parse func(*os.File) (int, error)) func(*workload) (measurement, error) {
	return func(w *workload) (measurement, error) {
		archive := filepath.Join(w.data, "windows", archive)
		dir, err := cached(archive, func(dir string) error { return untarZstd(archive, dir) })
		if err != nil {
			return measurement{}, err
		}
		if _, err := parseLogs(dir, 1, valenceEVTX); err != nil { // to warm the page cache
			return measurement{}, err
		}
		records := 0
		m, err := measureHere(0, func() (err error) {
			records, err = parseLogs(dir, passes, parse)
			return err
		})
		m.Events = records
		return m, err
	}
}

func parseLogs(dir string, passes int, parse func(*os.File) (int, error)) (records int, err error) {
	for ; passes > 0 && err == nil; passes-- {
		err = eachFile(dir, ".evtx", func(path string) error {
			file, err := os.Open(path)
			if err != nil {
				return err
			}
			defer file.Close()
			n, err := parse(file)
			records += n
			return err
		})
	}
	return records, err
}

func untarZstd(archive, dir string) error {
	plain := filepath.Join(dir, "logs.tar")
	if err := decompress(archive, plain); err != nil {
		return err
	}
	if out, err := exec.Command("tar", "-xf", plain, "-C", dir).CombinedOutput(); err != nil {
		return fmt.Errorf("tar: %w: %s", err, out)
	}
	return os.Remove(plain)
}

func valenceEVTX(file *os.File) (int, error) {
	var count fieldReader
	err := decodeAll(file, &count)
	return count.events, err
}

// velocidexEVTX goes on past a chunk that the peer cannot parse.
func velocidexEVTX(file *os.File) (records int, err error) {
	chunks, err := velocidex.GetChunks(file)
	for _, chunk := range chunks {
		parsed, _ := chunk.Parse(0)
		records += len(parsed)
	}
	return records, err
}
