package main

import (
	"strings"
	"testing"
	"time"
)

func TestTableComparesEventsPerCPUSecond(t *testing.T) {
	rows, err := selectRows(allRows(), []string{"scan", "sigma-go"})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = printTable(&out, rows, map[string]measurement{
		"scan":     {Events: 1000, Bytes: 8e6, CPU: 2 * time.Second, Wall: time.Second, PeakBytes: 30e6},
		"sigma-go": {Events: 100, CPU: 4 * time.Second, Wall: 4 * time.Second},
	})
	want := "scan 1000 2.00 1.00 500 4 30 20.0 x sigma-go sigma-go 100 4.00 4.00 25 - - -"
	if got := strings.Join(strings.Fields(out.String()), " "); err != nil || !strings.HasSuffix(got, want) {
		t.Errorf("table = %q, %v; want it to end in %q", got, err, want)
	}
}
