package classify

import "testing"

func TestFencesRaiseARowUnlikeAnyNormalOne(t *testing.T) {
	// Threats differ in the first column. The last row, not learned from, differs in the second.
	columns := make([]Column, 2)
	var threat []bool
	for row := range 200 {
		threat = append(threat, row%2 == 1)
		columns[0].Numbers, columns[1].Numbers = append(columns[0].Numbers, float64(row%2)), append(columns[1].Numbers, float64(row%5))
	}
	columns[0].Numbers, columns[1].Numbers = append(columns[0].Numbers, 0), append(columns[1].Numbers, 99)
	on := training(t, columns, append(threat, true))
	on.Rows = upTo(200)
	_, open := fitAndScore(t, forest{trees: 50, breadth: 1}, on)
	_, fenced := fitAndScore(t, forest{trees: 50, breadth: 1, fences: 4}, on)
	if open[200] != 0 || fenced[0] != 0 || fenced[200] < 0.1 || fenced[200] > 0.5 {
		t.Errorf("the strange row scores %v, and fenced %v; a normal one %v", open[200], fenced[200], fenced[0])
	}
}
