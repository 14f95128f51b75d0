package server

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"friends/internal/rules"
	"friends/internal/token"
)

// ErrExposed means that an address would offer private answers to other machines, unguarded.
var ErrExposed = errors.New("the answers are private, so any address but loopback needs both TLS and tokens")

// Security says how a server is guarded. The zero value is fit only for loopback.
type Security struct {
	TLS    *tls.Config
	Tokens *token.Verifier
}

// Permit resolves an address to listen on, and returns ErrExposed if it needs more guards than these.
func (s Security) Permit(address string) (*net.TCPAddr, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, err
	}
	if !resolved.IP.IsLoopback() && (s.TLS == nil || s.Tokens == nil) {
		return nil, ErrExposed
	}
	return resolved, nil
}

// authorize returns a gRPC error unless the caller may ask about a user.
func (s Security) authorize(ctx context.Context, user rules.UserID) error {
	if s.Tokens == nil {
		return nil
	}
	header := strings.Join(metadata.ValueFromIncomingContext(ctx, "authorization"), ",")
	scheme, bearer, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return status.Error(codes.Unauthenticated, "this server wants a bearer token")
	}
	subject, err := s.Tokens.Subject(bearer)
	if err != nil {
		return status.Error(codes.Unauthenticated, err.Error())
	}
	if subject != user {
		return status.Errorf(codes.PermissionDenied, "the token is that of user %d", subject)
	}
	return nil
}
