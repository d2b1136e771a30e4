//go:build !amd64

package jsontree

func classify(blocks []block, text string) { classifyPortable(blocks, text) }
