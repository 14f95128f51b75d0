package engine

import (
	"syscall"
	"unsafe"
)

// A graph of millions spends much of its time on page faults and address translation, and half its memory
// on the tables that it has outgrown. These two functions tell Linux what to expect.
// docs/performance.md has the measurements.

// makeHuge returns a slice for a table that is read at random. It asks for huge pages.
func makeHuge[T any](length, capacity int) []T {
	s := make([]T, length, capacity)
	advise(s, syscall.MADV_HUGEPAGE)
	return s
}

// discard hands back the memory of a table without pointers, which must not be read again.
func discard[T any](s []T) { advise(s, syscall.MADV_DONTNEED) }

func advise[T any](s []T, advice int) {
	const hugePage = 2 << 20
	all := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), cap(s)*int(unsafe.Sizeof(s[0])))
	if len(all) >= hugePage {
		// The advice covers only whole huge pages of the table. Linux refuses it
		// if the table does not start on a page, and that does no harm.
		_ = syscall.Madvise(all[:len(all)/hugePage*hugePage], advice)
	}
}
