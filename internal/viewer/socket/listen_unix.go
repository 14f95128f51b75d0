//go:build unix

package socket

import (
	"net"
	"syscall"
)

// listenPrivately makes a socket that only its owner and its group can open, from its first instant.
func listenPrivately(path string) (net.Listener, error) {
	defer syscall.Umask(syscall.Umask(0o117))
	return net.Listen("unix", path)
}
