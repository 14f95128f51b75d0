//go:build unix

package output

import (
	"os"
	"syscall"
)

// markInUse locks a temporary file for as long as it is open. The lock goes with the process, however that ends.
func markInUse(f *os.File) { _ = syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) }

// removeUnused removes a temporary file, unless a process is still writing it.
func removeUnused(path string) {
	if f, err := os.Open(path); err == nil {
		defer f.Close()
		if syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
			_ = os.Remove(path)
		}
	}
}
