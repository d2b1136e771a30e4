package lang

import (
	"math"
	"strconv"
)

// ReadInteger reads a field's text as a whole number, decimal or 0x hexadecimal.
func ReadInteger(text string) (int, bool) {
	integer, _, whole := readNumber(text)
	return integer, whole
}

// readNumber keeps whole numbers apart, since a float cannot hold every 64-bit
// id. Text that is no number gives NaN, which fails every comparison.
func readNumber(text string) (integer int, float float64, whole bool) {
	if len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x' {
		n, err := strconv.ParseUint(text[2:], 16, 64)
		if err != nil {
			return 0, math.NaN(), false
		}
		return int(n), float64(n), n <= math.MaxInt
	}
	digits, integral := decimalShape(text)
	if !digits {
		return 0, math.NaN(), false
	}
	if integral {
		if n, err := strconv.Atoi(text); err == nil {
			return n, float64(n), true
		}
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, math.NaN(), false
	}
	return int(f), f, f == math.Trunc(f) && math.Abs(f) < 1<<53
}

// decimalShape keeps words such as "inf" from strconv, and spares it most errors, which allocate.
func decimalShape(text string) (decimal, integral bool) {
	integral = true
	for i := range len(text) {
		switch c := text[i]; {
		case '0' <= c && c <= '9':
			decimal = true
		case c == '.' || c|0x20 == 'e':
			integral = false
		case c != '-' && c != '+':
			return false, false
		}
	}
	return decimal, integral
}

// ReadNumber reads a field's text as a finite number, or else gives NaN.
func ReadNumber(text string) float64 {
	_, number, _ := readNumber(text)
	return number
}
