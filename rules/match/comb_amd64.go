package match

import "golang.org/x/sys/cpu"

func canComb() bool { return cpu.X86.HasAVX2 }

// firstOf tries a whole number of steps of places, and returns their count if none is suspect.
func (c *comb) firstOf(text string, places int) int {
	if places == 0 {
		return 0
	}
	_ = text[places+combTeeth-2] // the assembly checks no bounds
	return combAVX2(c, text, places)
}

//go:noescape
func combAVX2(c *comb, text string, places int) int
