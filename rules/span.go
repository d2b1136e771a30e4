package rules

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// ParseSpan reads a length of time such as 30s, 1h30m or 7d.
func ParseSpan(text string) (time.Duration, error) {
	const day, maxDays = 24 * time.Hour, 100_000
	plain := strings.ReplaceAll(text, " ", "")
	if strings.HasSuffix(plain, "M") {
		return 0, fmt.Errorf("%q could mean months or minutes; write days (d) or minutes (m)", text)
	}
	plain = strings.ToLower(plain)
	if number, ok := strings.CutSuffix(plain, "d"); ok {
		if days, err := strconv.ParseFloat(number, 64); err == nil && 0 <= days && days <= maxDays {
			return time.Duration(days * float64(day)), nil
		}
	}
	if span, err := time.ParseDuration(plain); err == nil && span >= 0 {
		return span, nil
	}
	return 0, fmt.Errorf("%q is not a span of time such as 30s, 10m, 2h or 7d", text)
}
