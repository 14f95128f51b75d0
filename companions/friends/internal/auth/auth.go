// Package auth has what a client needs to trust a server, and to be let in by it.
package auth

import "crypto/tls"

// Credentials are for Kafka, a CQL store or Redis. The zero value means no TLS and no login.
type Credentials struct {
	TLS      *tls.Config
	User     string
	Password string
}
