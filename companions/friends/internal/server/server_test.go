package server_test

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/types/known/timestamppb"

	"friends/internal/pb"
	"friends/internal/query"
	"friends/internal/rules"
	"friends/internal/server"
	"friends/internal/token"
)

const timeout = 5 * time.Second

// The user decides what the fake stores do.
const (
	quick = iota
	slow
	stuck
	unknown
	broken
)

type fakeStores struct {
	down atomic.Bool
}

func (*fakeStores) Ask(ctx context.Context, user rules.UserID, _ time.Time) (rules.Answers, error) {
	switch user {
	case slow:
		time.Sleep(timeout / 2)
	case stuck:
		<-ctx.Done()
	case unknown:
		return rules.Answers{}, query.ErrUnknownUser
	case broken:
		return rules.Answers{}, errors.New("no route to db.internal")
	}
	return rules.Answers{}, ctx.Err()
}

func (f *fakeStores) Ping(context.Context) error {
	if f.down.Load() {
		return errors.New("down")
	}
	return nil
}

// A rig is a server and a client, joined in memory so that they can run on synctest's clock.
type rig struct {
	stores fakeStores
	conn   *grpc.ClientConn
	stop   func() // returns once Serve has
}

func newRig(t *testing.T) *rig {
	r := new(rig)
	listener := bufconn.Listen(1 << 16)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		s := server.Server{
			Asker:   &r.stores,
			Timeout: timeout,
			Log:     slog.New(slog.DiscardHandler),
			Metrics: prometheus.NewRegistry(),
		}
		done <- s.Serve(ctx, listener)
	}()
	r.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	var err error
	r.conn, err = grpc.NewClient("passthrough:///memory", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return listener.DialContext(ctx)
		}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = r.conn.Close()
		r.stop()
	})
	return r
}

func (r *rig) ask(ctx context.Context, request *pb.AskRequest) error {
	_, err := pb.NewFriendsServiceClient(r.conn).Ask(ctx, request)
	return err
}

func about(user int64) *pb.AskRequest { return &pb.AskRequest{User: &user} }

func TestStatusCodes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		for name, c := range map[string]struct {
			request  *pb.AskRequest
			patience time.Duration
			want     codes.Code
		}{
			"user 0":  {about(quick), time.Hour, codes.OK},
			"no user": {&pb.AskRequest{}, time.Hour, codes.InvalidArgument},
			"a time beyond 9999": {
				&pb.AskRequest{User: new(int64(quick)), At: &timestamppb.Timestamp{Seconds: 1 << 60}},
				time.Hour, codes.InvalidArgument,
			},
			"an unknown user":       {about(unknown), time.Hour, codes.NotFound},
			"a store that fails":    {about(broken), time.Hour, codes.Unavailable},
			"a store that hangs":    {about(stuck), time.Hour, codes.Unavailable},
			"the caller's deadline": {about(stuck), time.Second, codes.DeadlineExceeded},
		} {
			ctx, cancel := context.WithTimeout(t.Context(), c.patience)
			got := status.Convert(r.ask(ctx, c.request))
			cancel()
			if got.Code() != c.want || strings.Contains(got.Message(), "db.internal") {
				t.Errorf("%s: got %v, want %v with no inner detail", name, got, c.want)
			}
		}
	})
}

func TestHealthFollowsTheStores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		watch, err := grpc_health_v1.NewHealthClient(r.conn).Watch(t.Context(), &grpc_health_v1.HealthCheckRequest{})
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{"SERVING", "NOT_SERVING", "SERVING"} {
			if got, err := watch.Recv(); err != nil || got.GetStatus().String() != want {
				t.Fatalf("got %v, %v; want %s", got, err, want)
			}
			r.stores.down.Store(want == "SERVING")
		}
		r.stop() // The open watch must not hold this up for ever.
	})
}

func TestAStopLetsCallsFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		inFlight := make(chan error, 1)
		go func() { inFlight <- r.ask(t.Context(), about(slow)) }()
		synctest.Wait()
		r.stop()
		if err := <-inFlight; err != nil {
			t.Errorf("the call in flight got %v", err)
		}
		if err := r.ask(t.Context(), about(quick)); status.Code(err) != codes.Unavailable {
			t.Errorf("a later call got %v", err)
		}
	})
}

func TestOnlyLoopbackIsPermittedUnguarded(t *testing.T) {
	tlsOnly, tokensOnly := server.Security{TLS: &tls.Config{}}, server.Security{Tokens: &token.Verifier{}}
	both := server.Security{TLS: tlsOnly.TLS, Tokens: tokensOnly.Tokens}
	for address, loopback := range map[string]bool{
		"127.0.0.1:1": true, "[::1]:1": true,
		"": false, ":1": false, "0.0.0.0:1": false, "[::]:1": false, "192.0.2.1:1": false,
	} {
		for _, s := range []server.Security{{}, tlsOnly, tokensOnly, both} {
			if _, err := s.Permit(address); errors.Is(err, server.ErrExposed) == (loopback || s == both) {
				t.Errorf("%q with %+v: got %v", address, s, err)
			}
		}
	}
}
