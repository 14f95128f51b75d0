//go:build unix && !linux

package content

import (
	"os"
	"syscall"
)

func identify(_ *os.File, info os.FileInfo) ID { return ID{Inode: info.Sys().(*syscall.Stat_t).Ino} }

func openShared(path string) (*os.File, error) { return os.Open(path) }

func pathOf(*os.File) (string, bool) { return "", false }

func isLinked(info os.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 0 }
