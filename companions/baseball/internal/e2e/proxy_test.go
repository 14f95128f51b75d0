package e2e

import (
	"bytes"
	"context"
	"net"
	"slices"
	"testing"

	"baseball/internal/fixture"
)

// dyingAt returns the address of a proxy to a server. The server seems to die,
// with all its connections and for good, when some text is on its way in either direction.
func dyingAt(t *testing.T, server, text string) string {
	t.Helper()
	listener := fixture.Listen(t)
	alive, die := context.WithCancel(t.Context())
	t.Cleanup(die)

	forward := func(from, to net.Conn) {
		defer to.Close() //nolint:errcheck // the other end notices
		context.AfterFunc(alive, func() { _ = from.Close() })
		var seen []byte
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			tail := seen[max(0, len(seen)-len(text)):] // the text may span two reads
			seen = slices.Concat(tail, buffer[:n])
			if bytes.Contains(seen, []byte(text)) {
				die()
			}
			if err != nil || alive.Err() != nil {
				return
			}
			if _, err := to.Write(buffer[:n]); err != nil {
				return
			}
		}
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			upstream, err := new(net.Dialer).DialContext(alive, "tcp", server)
			if err != nil {
				_ = client.Close()
				continue
			}
			go forward(client, upstream)
			go forward(upstream, client)
		}
	}()
	return listener.Addr().String()
}
