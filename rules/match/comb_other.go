//go:build !amd64

package match

func canComb() bool { return false }

func (*comb) firstOf(string, int) int { panic("match: this processor has no comb") }
