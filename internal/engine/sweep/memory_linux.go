package sweep

import (
	"syscall"
	"unsafe"

	"github.com/fathom/fathom/internal/circuit/pages"
)

// allocate returns zeroed memory outside the Go heap, or nil. A large table wants huge pages: it is
// read at random, so with small ones most of its reads would miss the TLB as well.
func allocate[T uint32 | uint64](n int, huge bool) []T {
	bytes, err := syscall.Mmap(-1, 0, n*int(unsafe.Sizeof(T(0))), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE|syscall.MAP_NORESERVE)
	if err != nil {
		return nil
	}
	if huge {
		pages.PreferHuge(bytes)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), n)
}

// release gives back what allocate has returned.
func release[T uint32 | uint64](memory []T) {
	if memory != nil {
		_ = syscall.Munmap(unsafe.Slice((*byte)(unsafe.Pointer(&memory[0])), len(memory)*int(unsafe.Sizeof(T(0))))) // fails only for other memory
	}
}
