package rules

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// ParseSpan reads a length of time such as 30s, 1h30m or 7d, for rules, flags and settings alike.
func ParseSpan(text string) (time.Duration, error) {
	const day, maxDays = 24 * time.Hour, 100_000
	plain := strings.Join(strings.Fields(text), "")
	if strings.HasSuffix(plain, "M") && strings.Trim(plain, "0123456789.") == "M" {
		return 0, fmt.Errorf("%q could mean months or minutes; write days (d) or minutes (m)", text)
	}
	number, rest, hasDays := strings.Cut(strings.ToLower(plain), "d")
	if !hasDays {
		number, rest = "0", number
	}
	days, daysErr := strconv.ParseFloat(number, 64)
	part, partErr := time.ParseDuration(cmp.Or(rest, "0"))
	if plain != "" && daysErr == nil && partErr == nil && days >= 0 && part >= 0 && days+part.Hours()/24 <= maxDays {
		return time.Duration(days*float64(day)) + part, nil
	}
	return 0, fmt.Errorf("%q is not a span of time such as 30s, 10m, 2h or 7d", text)
}

// FormatSpan writes 1h for 1h0m0s.
func FormatSpan(d time.Duration) string {
	return strings.NewReplacer("h0m0s", "h", "m0s", "m").Replace(d.String())
}
