package content

import (
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func identify(f *os.File, info os.FileInfo) ID {
	id := ID{Inode: info.Sys().(*syscall.Stat_t).Ino}
	var stat unix.Statx_t
	err := unix.Statx(int(f.Fd()), "", unix.AT_EMPTY_PATH, unix.STATX_BTIME, &stat)
	if err == nil && stat.Mask&unix.STATX_BTIME != 0 {
		id.Born = stat.Btime.Sec*1e9 + int64(stat.Btime.Nsec)
	}
	return id
}

func openShared(path string) (*os.File, error) { return os.Open(path) }

// pathOf returns where an open file is now, if the system says and the file has not been deleted.
func pathOf(f *os.File) (string, bool) {
	path, err := os.Readlink("/proc/self/fd/" + strconv.Itoa(int(f.Fd())))
	return path, err == nil && !strings.HasSuffix(path, " (deleted)")
}

func isLinked(info os.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 0 }
