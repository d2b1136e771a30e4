package lang

import (
	"strings"
	"time"
)

// timePart reads a time as it is written: a fraction or zone after it changes nothing.
func timePart(part, text string) (int, bool) {
	t, err := time.Parse(time.DateTime, strings.Replace(text[:min(len(text), len(time.DateTime))], "T", " ", 1))
	if err != nil {
		return 0, false
	}
	switch part {
	case "year":
		return t.Year(), true
	case "month":
		return int(t.Month()), true
	case "week":
		_, week := t.ISOWeek()
		return week, true
	case "day":
		return t.Day(), true
	case "hour":
		return t.Hour(), true
	}
	return t.Minute(), true
}
