package format

import (
	"math"
	"strconv"
)

// WholeNumber reads 4688, and also 4688.0 and 4.688e3, which tools that hold every number as a float write.
func WholeNumber(text string) (uint64, bool) {
	if text == "" {
		return 0, false
	}
	if value, err := strconv.ParseUint(text, 10, 64); err == nil {
		return value, true
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value < 0 || value > 1<<53 || value != math.Trunc(value) {
		return 0, false
	}
	return uint64(value), true
}
