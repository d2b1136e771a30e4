package render

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/valence-siem/valence/processor/alert"
)

// Queue prints ranked alerts.
func Queue(format Format, screen Screen, alerts []*alert.Alert) error {
	if format == Table {
		return queueTable(screen, alerts)
	}
	output := NewOutput(format, screen, alert.Columns())
	for _, a := range alerts {
		if err := output.Print(a); err != nil {
			return err
		}
	}
	return output.Close()
}

// queueTable gives each alert a row, and under it what happened.
func queueTable(screen Screen, alerts []*alert.Alert) error {
	out := bufio.NewWriter(screen.Out)
	if len(alerts) == 0 {
		fmt.Fprintln(out, "No alerts.")
		return out.Flush()
	}
	shown := alerts
	if !screen.fits(len(alerts)) {
		shown = alerts[:screen.Rows]
	}
	rows := [][]string{{"#", "RISK", "LEVEL", "START (UTC)", "ENTITY", "TECHNIQUES"}}
	for i, a := range shown {
		rows = append(rows, queueRow(i+1, a))
	}
	widths := fitColumns(screen.Width, rows)
	colours := lipgloss.NewRenderer(screen.Out)
	bold, faint := colours.NewStyle().Bold(true), colours.NewStyle().Faint(true)
	fmt.Fprintln(out, bold.Render(strings.TrimRight(strings.Join(padCells(rows[0], widths), gap), " ")))
	indent := strings.Repeat(" ", widths[0]) + gap
	for i, a := range shown {
		cells := padCells(rows[i+1], widths)
		level := bold.Foreground(severityColour(a.Severity))
		cells[1], cells[2] = level.Render(cells[1]), level.Render(cells[2])
		fmt.Fprintln(out, strings.TrimRight(strings.Join(cells, gap), " "))
		fmt.Fprintln(out, indent+cut(Safe(headline(a)), screen.Width-len(indent)))
		fmt.Fprintln(out, indent+faint.Render(cut(Safe(a.Example()), screen.Width-len(indent))))
	}
	printCut(out, len(shown), len(alerts))
	return out.Flush()
}

func queueRow(rank int, a *alert.Alert) []string {
	const shownTechniques = 3
	return []string{
		strconv.Itoa(rank), fmt.Sprintf("%4.1f", a.RiskScore), a.Severity.String(), a.Start.Time().Format("2006-01-02 15:04"),
		Safe(a.Entity.Name), strings.Join(a.Techniques[:min(len(a.Techniques), shownTechniques)], " "),
	}
}

// headline credits the leading rule's authors, as SigmaHQ's licence requires.
func headline(a *alert.Alert) string {
	title, otherRules := a.Title(), len(a.Rules)
	if otherRules > 0 && a.Rules[0].Rule.Title == title {
		otherRules--
		if authors := a.Rules[0].Rule.Authors; len(authors) > 0 {
			title += ", by " + strings.Join(authors, ", ")
		}
	}
	var notes []string
	if otherRules > 0 {
		notes = append(notes, "+"+alert.Counted(int64(otherRules), "rule"))
	}
	for _, item := range a.Verdicts {
		notes = append(notes, fmt.Sprintf("%s %.2f", strings.ReplaceAll(item.Verdict.Model, "_", " "), item.Verdict.Score))
	}
	if len(notes) > 0 {
		title += " (" + strings.Join(notes, ", ") + ")"
	}
	return title
}

func severityColour(s alert.Severity) lipgloss.Color {
	switch s {
	case alert.Critical:
		return "5"
	case alert.High:
		return "1"
	case alert.Medium:
		return "3"
	}
	return "6"
}
