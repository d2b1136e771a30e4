// Package distinct keeps lists free of repeats.
package distinct

import (
	"cmp"
	"slices"
)

// Append adds the items that a short list lacks.
func Append[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Of keeps the first of equal items, in place and in linear time.
func Of[T comparable](items []T) []T { return By(items, func(item T) T { return item }) }

// By is Of for items that are equal if their keys are.
func By[T any, K comparable](items []T, keyOf func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		key := keyOf(item)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// Sorted returns each item once, in a new list.
func Sorted[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}
