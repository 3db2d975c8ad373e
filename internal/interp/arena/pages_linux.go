package arena

import "golang.org/x/sys/unix"

// preferHugePages saves misses of the address cache, which dominate random access to a large table.
func preferHugePages(bytes []byte) { _ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) }
