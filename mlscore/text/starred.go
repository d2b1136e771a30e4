package text

// Starred shows masked text to people, with * for each Mask, which they would take for a zero.
func Starred(masked string) string {
	shown := []byte(masked)
	inWord := func(i int) bool { return i >= 0 && i < len(masked) && isWordByte(masked[i]) }
	for i, c := range shown {
		if c == Mask && !inWord(i-1) && !inWord(i+1) {
			shown[i] = '*'
		}
	}
	return string(shown)
}
