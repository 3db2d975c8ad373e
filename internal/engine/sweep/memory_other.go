//go:build !linux

package sweep

func allocate[T uint32 | uint64](n int, _ bool) []T { return make([]T, n) }

func release[T uint32 | uint64]([]T) {}
