package evidence

import (
	"slices"
	"strconv"
)

// A Habit is a digest of what was done, less what changes each time that the
// same job runs: letter case, long numbers, GUIDs and hashes.
type Habit uint64

// Habits are distinct and sorted, and never changed in place.
type Habits []Habit

const maxHabits = 16

// With extends the digest by a text.
func (h Habit) With(text string) Habit {
	const prime, shortestSerial, lowerCase = 1099511628211, 4, 0x20
	before, run, hasDigit := h, 0, false
	for i := 0; i <= len(text); i++ {
		var c byte
		if i < len(text) {
			c = text[i] | lowerCase
		}
		isDigit := c-'0' < 10
		if isDigit || c-'a' < 6 {
			h, run, hasDigit = (h^Habit(c))*prime, run+1, hasDigit || isDigit
			continue
		}
		if hasDigit && run >= shortestSerial {
			h = (before ^ 1) * prime
		}
		h = (h ^ Habit(c) ^ lowerCase<<8) * prime
		before, run, hasDigit = h, 0, false
	}
	return h
}

// MarshalText writes hexadecimal, since JSON readers round large numbers.
func (h Habit) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(h), 16), nil }

// UnmarshalText reads what MarshalText wrote.
func (h *Habit) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	*h = Habit(n)
	return err
}

// Union returns the lowest few of both sets.
func (hs Habits) Union(other Habits) Habits {
	for _, h := range other {
		if i, held := slices.BinarySearch(hs, h); !held && i < maxHabits {
			hs = slices.Concat(hs[:i], Habits{h}, hs[i:min(len(hs), maxHabits-1)])
		}
	}
	return hs
}

// Complete reports whether the set names all that was done.
func (hs Habits) Complete() bool { return len(hs) > 0 && len(hs) < maxHabits }
