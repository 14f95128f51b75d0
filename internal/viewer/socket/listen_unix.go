//go:build unix

package socket

import (
	"net"
	"syscall"
)

// listenPrivately makes a socket that only its owner and its group can open, from its first instant.
func listenPrivately(path string) (net.Listener, error) {
	before := syscall.Umask(0o117)
	defer syscall.Umask(before)
	return net.Listen("unix", path)
}
