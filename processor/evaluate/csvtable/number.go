package csvtable

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A style is a way to write numbers.
type style struct {
	decimal string
	grouped *regexp.Regexp
}

func newStyle(decimal, thousands string) style {
	return style{decimal, regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([` + thousands + ` '’\x{a0}\x{202f}]\d{3})+([` + decimal + `]\d*)?$`)}
}

// parse takes what is not finite for missing.
func (s style) parse(text string) (float64, bool) {
	text = strings.Replace(text, "−", "-", 1)
	if s.grouped.MatchString(text) {
		text = strings.Map(func(r rune) rune {
			if r == '-' || r >= '0' && r <= '9' || string(r) == s.decimal {
				return r
			}
			return -1
		}, text)
	} else if s.decimal != "." && strings.Contains(text, ".") {
		return 0, false
	}
	x, err := strconv.ParseFloat(strings.Replace(text, s.decimal, ".", 1), 64)
	if math.IsInf(x, 0) {
		x = math.NaN()
	}
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// styleOf chooses the decimal mark by the values that only one of the two explains.
func styleOf(columns []*column) (style, error) {
	point, comma := newStyle(".", ","), newStyle(",", ".")
	var forPoint, forComma int
	var doubtful *value
	for _, c := range columns {
		for i, v := range c.values {
			if !strings.ContainsAny(v.text, ".,") {
				continue
			}
			_, asPoint := point.parse(v.text)
			switch _, asComma := comma.parse(v.text); {
			case asPoint && !asComma:
				forPoint++
			case asComma && !asPoint:
				forComma++
			case asComma && doubtful == nil && strings.Contains(v.text, ","):
				doubtful = &c.values[i]
			}
		}
	}
	if forComma > forPoint {
		return comma, nil
	}
	if forPoint == 0 && doubtful != nil {
		return point, fmt.Errorf("%v: the comma in %q may mark decimals or thousands\nhint: save the file with decimal points and no thousands separators", doubtful.first, doubtful.text)
	}
	return point, nil
}
