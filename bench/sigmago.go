package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"strconv"

	"github.com/bradleyjkemp/sigma-go"
	"github.com/bradleyjkemp/sigma-go/evaluator"

	"github.com/valence-siem/valence/mappings"
)

// sampleEvery keeps the peer's run to seconds. It is prime, so that it does not
// fall in step with events that repeat in a cycle.
const sampleEvery = 41

type bundles map[mappings.LogSource]evaluator.RuleEvaluatorBundle

type routedLine struct {
	line    []byte
	bundles []evaluator.RuleEvaluatorBundle
}

// sigmaGo times JSON parsing and the bundle evaluator. Loading rules, reading
// files and routing, all of which Valence's rows pay for, are free here.
func sigmaGo(w *workload) (measurement, error) { return sigmaGoOn(w, w.recordings, sampleEvery) }

func sigmaGoOn(w *workload, logs string, every int) (measurement, error) {
	bySource, err := loadBundles(w.rules)
	if err != nil {
		return measurement{}, err
	}
	sample, err := sampleLines(logs, every, bySource)
	if err != nil {
		return measurement{}, err
	}
	return measureHere(len(sample), func() error {
		matches, err := countMatches(sample)
		fmt.Fprintf(os.Stderr, "%d matches in %d events\n", matches, len(sample))
		return err
	})
}

func loadBundles(dir string) (bundles, error) {
	rules := map[mappings.LogSource][]sigma.Rule{}
	loaded, refused := 0, 0
	err := eachFile(dir, ".yml", func(path string) error {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if rule, err := sigma.ParseRule(text); err != nil {
			refused++
		} else {
			source := mappings.LogSource{Product: rule.Logsource.Product, Category: rule.Logsource.Category, Service: rule.Logsource.Service}
			rules[source] = append(rules[source], rule)
			loaded++
		}
		return nil
	})
	fmt.Fprintf(os.Stderr, "%d rules loaded, %d refused\n", loaded, refused)
	bySource := bundles{}
	for source, list := range rules {
		bySource[source] = evaluator.ForRules(list)
	}
	return bySource, err
}

func sampleLines(dir string, every int, bySource bundles) ([]routedLine, error) {
	var sample []routedLine
	seen := 0
	err := eachLine(dir, func(line []byte) {
		if seen%every == 0 {
			sample = append(sample, routedLine{line: bytes.Clone(line)})
		}
		seen++
	})
	for i := range sample {
		fields, parseErr := parse(sample[i].line)
		err = errors.Join(err, parseErr)
		sample[i].bundles = bySource.route(fields)
	}
	return sample, err
}

// parse gives the flat map that the evaluator reads.
func parse(line []byte) (map[string]any, error) {
	var fields map[string]any
	if err := json.Unmarshal(line, &fields); err != nil {
		return nil, err
	}
	if data, ok := fields["event_data"].(map[string]any); ok { // Winlogbeat 6
		maps.Copy(fields, data)
	}
	if code, ok := fields["event_id"]; ok {
		fields["EventID"] = code
	}
	return fields, nil
}

// route picks bundles by Valence's own table, so both engines try the same rules.
func (b bundles) route(fields map[string]any) []evaluator.RuleEvaluatorBundle {
	first := func(names ...string) string {
		for _, name := range names {
			if value := fields[name]; value != nil {
				return fmt.Sprint(value)
			}
		}
		return ""
	}
	var e mappings.Event
	e.Family, e.Channel, e.Provider = mappings.Windows, first("Channel", "log_name", "EventLog"), first("SourceName", "source_name")
	e.Code, _ = strconv.Atoi(first("EventID"))
	for name := range fields {
		e.Add(name, first(name))
	}
	var routed []evaluator.RuleEvaluatorBundle
	for _, view := range mappings.Views(&e.Header) {
		if bundle, ok := b[view.Source]; ok && view.Admits(&e) {
			routed = append(routed, bundle)
		}
	}
	return routed
}

func countMatches(sample []routedLine) (int, error) {
	matches := 0
	for _, s := range sample {
		fields, err := parse(s.line)
		if err != nil {
			return 0, err
		}
		for _, bundle := range s.bundles {
			results, err := bundle.Matches(context.Background(), fields)
			if err != nil {
				return 0, err
			}
			for i := range results {
				if results[i].Match {
					matches++
				}
			}
		}
	}
	return matches, nil
}
