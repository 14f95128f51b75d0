// Package server answers over gRPC. It is stateless, so any number may stand behind one balancer.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"

	"friends/internal/pb"
	"friends/internal/rules"
)

// largestRequest is in bytes. A real one has about 20.
const largestRequest = 64 << 10

// An Asker is what the server puts on the network. query.Asker is one.
type Asker interface {
	Ask(ctx context.Context, user rules.UserID, at time.Time) (rules.Answers, error)
	Ping(ctx context.Context) error
}

// A Server needs all its fields but Security.
type Server struct {
	Asker    Asker
	Security Security
	Timeout  time.Duration // the longest that a call may wait for the stores
	Log      *slog.Logger
	Metrics  prometheus.Registerer
}

// Serve answers until ctx ends, and then lets the calls in progress finish.
func (s Server) Serve(ctx context.Context, listener net.Listener) error {
	options := []grpc.ServerOption{grpc.MaxRecvMsgSize(largestRequest)}
	if s.Security.TLS != nil {
		options = append(options, grpc.Creds(credentials.NewTLS(s.Security.TLS)))
	}
	rpc := grpc.NewServer(options...)
	pb.RegisterFriendsServiceServer(rpc, newService(s))
	checks := health.NewServer()
	grpc_health_v1.RegisterHealthServer(rpc, checks)
	reflection.Register(rpc)
	s.checkHealth(ctx, checks)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		if err := rpc.Serve(listener); !errors.Is(err, grpc.ErrServerStopped) {
			return err
		}
		return nil
	})
	group.Go(func() error {
		s.watchHealth(ctx, checks)
		checks.Shutdown()
		// Every Ask ends within the timeout, but a client may watch our health for ever.
		deadline := time.AfterFunc(s.Timeout+time.Second, rpc.Stop)
		defer deadline.Stop()
		rpc.GracefulStop()
		return nil
	})
	return group.Wait()
}
