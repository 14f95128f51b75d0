//go:build unix

package output

import "golang.org/x/sys/unix"

// takesWrites returns the error that a write to a file or a folder would meet, as far as the system can foretell it.
func takesWrites(path string) error {
	if err := unix.Access(path, unix.W_OK); err != nil {
		return err
	}
	var disk unix.Statfs_t
	if err := unix.Statfs(path, &disk); err != nil {
		return err
	}
	if disk.Blocks > 0 && disk.Bavail == 0 { // some file systems have no size
		return unix.ENOSPC
	}
	return nil
}
