package main

import (
	"cmp"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/valence-siem/valence/bench/peers"
)

const sampleRows = 6400

// The sizes in the value-focused evaluation paper.
const paperNormal, paperThreats, paperClasses, paperColumns = 237598, 146531, 16, 34

func classifierRows() []row {
	return []row{
		{"classifiers", "classifiers-weka", experiments("bayesnet,svm,c45,mlp,adaboost-bayesnet,adaboost-c45")},
		{"classifiers-weka", "", func(w *workload) (measurement, error) {
			return peers.RunWEKA[measurement](w.sample())
		}},
		{"forest", "forest-sklearn", experiments("forest")},
		{"forest-sklearn", "", ensemblePeer("sklearn")},
		{"gbdt", "gbdt-lightgbm", experiments("gbdt")},
		{"gbdt-lightgbm", "", ensemblePeer("lightgbm")},
		{"classifiers-large", "", largeExperiments},
	}
}

func (w *workload) sample() string {
	return filepath.Join(w.data, "network", "baselines", "nsl_kdd_sample.csv")
}

func experiments(classifiers string) func(*workload) (measurement, error) {
	return func(w *workload) (measurement, error) {
		return measureValence(w, sampleRows, "evaluate", w.sample(), "--class-column", "class", "--normal", "normal",
			"--fold-column", "fold", "--ignore", "row,threat", "--classifiers", classifiers)
	}
}

func ensemblePeer(library string) func(*workload) (measurement, error) {
	return func(w *workload) (measurement, error) {
		return peers.Run[measurement]("ensembles.py", map[string]string{"library": library, "sample": w.sample()})
	}
}

func largeExperiments(w *workload) (measurement, error) {
	header, byClass, err := readNSLKDD(filepath.Join(w.data, "network", "labelled", "nsl_kdd.csv.gz"))
	if err != nil {
		return measurement{}, err
	}
	file, err := os.CreateTemp("", "valence-bench-*.csv")
	if err != nil {
		return measurement{}, err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(writeLarge(csv.NewWriter(file), header, byClass), file.Close()); err != nil {
		return measurement{}, err
	}
	return measureValence(w, paperNormal+paperThreats, "evaluate", file.Name(), "--class-column", "class", "--normal", "normal")
}

// readNSLKDD keeps the class, and as many columns before it as the paper has.
func readNSLKDD(path string) (header []string, byClass map[string][][]string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	plain, err := gzip.NewReader(file)
	if err != nil {
		return nil, nil, err
	}
	lines, err := csv.NewReader(plain).ReadAll()
	if err != nil {
		return nil, nil, err
	}
	const basic = 6 // the first columns say most; those after them are nearly constant
	narrow := func(line []string) []string { return slices.Delete(line, basic, basic+len(line)-1-paperColumns) }
	byClass = map[string][][]string{}
	for _, line := range lines[1:] {
		class := line[len(line)-1]
		byClass[class] = append(byClass[class], narrow(line))
	}
	return narrow(lines[0]), byClass, nil
}

// writeLarge draws rows of the largest classes, and moves each number by up to a
// fifth, since mere copies would keep the trees small.
func writeLarge(out *csv.Writer, header []string, byClass map[string][][]string) error {
	classes := slices.SortedFunc(maps.Keys(byClass), func(a, b string) int { return cmp.Or(len(byClass[b])-len(byClass[a]), cmp.Compare(a, b)) })
	var threats [][]string
	for _, class := range classes[1 : 1+paperClasses] {
		threats = append(threats, byClass[class]...)
	}
	random := rand.New(rand.NewPCG(1, 1))
	err := out.Write(header)
	for i := 0; i < paperNormal+paperThreats && err == nil; i++ {
		pool := threats
		if i < paperNormal {
			pool = byClass["normal"]
		}
		line := slices.Clone(pool[random.IntN(len(pool))])
		for column, cell := range line {
			if number, err := strconv.ParseFloat(cell, 64); err == nil {
				line[column] = strconv.FormatFloat(number*(0.8+0.4*random.Float64()), 'g', 4, 64)
			}
		}
		err = out.Write(line)
	}
	out.Flush()
	return errors.Join(err, out.Error())
}
