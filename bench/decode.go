package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/decode"
)

// decodeBytes is how much of a form is read, by repeating its samples.
const decodeBytes = 256 << 20

func jsonAndZeekRows() []row {
	const formats = "windows/formats/"
	return []row{
		decodeRow("json-nxlog", formats+"nxlog/[ao]*"),
		decodeRow("json-winlogbeat6", formats+"winlogbeat6/*"),
		decodeRow("json-ecs", formats+"winlogbeat-ecs/*"),
		decodeRow("json-ecs-array", formats+"winlogbeat7/*"),
		decodeRow("json-elastic-agent", formats+"elastic-agent/*"),
		decodeRow("json-evtx-dump", formats+"evtx-dump/chainsaw*"),
		decodeRow("json-evtx-dump-indented", formats+"evtx-dump/concatenated*"),
		decodeRow("json-evtxecmd", formats+"evtxecmd/*"),
		decodeRow("json-wazuh", formats+"wazuh/*"),
		decodeRow("json-fluent-bit", formats+"fluent-bit/*"),
		rewrittenRow("json-splunk", formats+"xml/splunk-*", asSplunkRows),
		rewrittenRow("json-get-winevent", formats+"nxlog/[ao]*", asWinEvents),
		decodeRow("zeek-tsv", "network/zeek/trickbot_week/conn.log.gz"),
		decodeRow("zeek-json", "network/zeek/wrccdc_json/*"),
		decodeRow("zeek-filebeat-hits", "network/zeek/filebeat_ecs/*"),
	}
}

// decodeRow measures reading the files that a glob in the data folder matches,
// joined and repeated, from memory and on one core.
func decodeRow(name, glob string) row {
	return rewrittenRow(name, glob, func(sample []byte) ([]byte, error) { return sample, nil })
}

// rewrittenRow is decodeRow for a form that has no real sample, and is made from another's.
func rewrittenRow(name, glob string, rewrite func([]byte) ([]byte, error)) row {
	return row{name, "", func(w *workload) (measurement, error) {
		sample, err := joinFiles(filepath.Join(w.data, glob))
		if err != nil {
			return measurement{}, err
		}
		if sample, err = rewrite(sample); err != nil {
			return measurement{}, err
		}
		copies := make([]io.Reader, 0, decodeBytes/len(sample)+1)
		for range cap(copies) {
			copies = append(copies, bytes.NewReader(sample))
		}
		var count fieldReader
		m, err := measureHere(0, func() error { return decodeAll(io.MultiReader(copies...), &count) })
		var usage syscall.Rusage
		err = errors.Join(err, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		m.Events, m.Bytes, m.PeakBytes = count.events, int64(len(copies)*len(sample)), peakBytes(&usage)
		return m, err
	}}
}

// joinFiles gives at least a megabyte, so that few copies make up a run.
func joinFiles(glob string) ([]byte, error) {
	paths, err := filepath.Glob(glob)
	if len(paths) == 0 {
		return nil, errors.Join(err, fmt.Errorf("no file matches %s", glob))
	}
	var joined bytes.Buffer
	for _, path := range paths {
		stored, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		content, release, err := decode.Decompress(bytes.NewReader(stored))
		if err != nil {
			return nil, err
		}
		_, err = joined.ReadFrom(content)
		if release(); err != nil {
			return nil, err
		}
		joined.WriteByte('\n')
	}
	return bytes.Repeat(joined.Bytes(), 1<<20/joined.Len()+1), nil
}

func decodeAll(content io.Reader, v decode.Visitor) error {
	reader := decode.NewReader(content, "sample", decode.Options{})
	for {
		chunk, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		chunk.Decode(v)
	}
}

// A fieldReader asks for every value, so that no decoder gains by deferring one.
type fieldReader struct{ events, bytes int }

func (r *fieldReader) Event(e *mappings.Event) {
	r.events++
	for _, value := range e.Fields() {
		r.bytes += len(value)
	}
}

func (*fieldReader) Skip(decode.Skip) {}
