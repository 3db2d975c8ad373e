package pages

import "syscall"

// PreferHuge asks for huge pages behind memory that starts on a page. It is only a hint.
func PreferHuge(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
