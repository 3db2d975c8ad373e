// Package pages allocates large tables that are read at random.
package pages

import "unsafe"

const hugePage = 2 << 20

// Make is make, with a hint to use huge pages. They save misses of the address cache, which
// dominate random access to a large table.
func Make[T any](n int) []T {
	table := make([]T, n)
	var element T
	if size := n * int(unsafe.Sizeof(element)); size >= hugePage {
		PreferHuge(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), size))
	}
	return table
}
