package socket

import "net"

// listenPrivately makes a socket, which has the permissions of its folder.
func listenPrivately(path string) (net.Listener, error) { return net.Listen("unix", path) }
