//go:build !linux

package kernel

// Zeroes allocates weights.
func Zeroes(size int) []float32 { return make([]float32, size) }
