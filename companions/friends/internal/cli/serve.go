package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"time"

	"github.com/spf13/cobra"

	"friends/internal/metrics"
	"friends/internal/query"
	"friends/internal/rules"
	"friends/internal/server"
	"friends/internal/token"
	"friends/internal/zones"
)

type serveFlags struct {
	stores                    storeFlags
	listen, metrics           string
	tlsCert, tlsKey, tokenKey string
	radius                    float64
	timeout                   time.Duration
}

func serveCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve --store STORE [--redis URL]",
		Short: "Answer over gRPC",
		Long: `Answer over gRPC, until stopped. The answers are private: to listen on any address but loopback,
give --tls-cert, --tls-key and --token-key. Each user can then ask only about themselves.`,
		Example: "  friends serve --store friends.db\n" +
			"  friends serve --store cql://127.0.0.1/friends --redis redis://127.0.0.1",
		Args: cobra.NoArgs,
		RunE: daemon(func(ctx context.Context, log *slog.Logger) error {
			return f.run(ctx, log, func(address net.Addr) { log.Info("serving", "address", address) })
		}),
	}
	flags := cmd.Flags()
	f.stores.add(cmd)
	flags.StringVar(&f.listen, "listen", defaultServer, "listen on `HOST:PORT`")
	flags.StringVar(&f.tlsCert, "tls-cert", "", "the server's certificate `FILE`, in PEM")
	flags.StringVar(&f.tlsKey, "tls-key", "", "the `FILE` with that certificate's key")
	flags.StringVar(&f.tokenKey, "token-key", "",
		"require tokens, and check them with the Ed25519 public key in this `FILE`")
	flags.Float64Var(&f.radius, "radius", rules.DefaultRadius, "a meeting is at a place within this many `metres`")
	flags.DurationVar(&f.timeout, "timeout", 5*time.Second, "the longest that a call waits for the stores")
	addMetricsFlag(flags, &f.metrics)
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	return cmd
}

// run calls listening once clients can connect.
func (f *serveFlags) run(ctx context.Context, log *slog.Logger, listening func(net.Addr)) (err error) {
	if !(f.radius > 0) || f.timeout <= 0 { // NaN is not above 0
		return usagef("--radius and --timeout must be above 0")
	}
	security, err := f.security()
	if err != nil {
		return err
	}
	address, err := security.Permit(f.listen)
	if errors.Is(err, server.ErrExposed) {
		return usagef("--listen %s: %w: add --tls-cert, --tls-key and --token-key", f.listen, err)
	}
	if err != nil {
		return usagef("--listen: %w", err)
	}
	registry, err := metrics.Listen(f.metrics, log)
	if err != nil {
		return err
	}
	defer closeInto(&err, registry)
	stores, err := f.stores.open(ctx, reading, log)
	if err != nil {
		return err
	}
	defer closeInto(&err, stores)
	zoneMap, err := zones.Load()
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return err
	}
	listening(listener.Addr())
	return server.Server{
		Asker: query.Asker{
			Rules:    rules.Rules{Radius: f.radius, ZoneAt: zoneMap.At},
			People:   stores.people,
			Meetings: stores.meetings,
		},
		Security: security,
		Timeout:  f.timeout,
		Log:      log,
		Metrics:  registry,
	}.Serve(ctx, listener)
}

func (f *serveFlags) security() (s server.Security, err error) {
	if f.tlsCert != "" {
		certificate, err := tls.LoadX509KeyPair(f.tlsCert, f.tlsKey)
		if err != nil {
			return s, fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		s.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	if f.tokenKey != "" {
		s.Tokens, err = parseFile(f.tokenKey, token.NewVerifier)
	}
	return s, err
}
