// Package metrics serves a run's figures to Prometheus, and its health to a supervisor.
package metrics

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"paygraph/internal/query"
)

// A Server holds an address, and answers on it once it has something to serve.
type Server struct {
	listener net.Listener
	http     http.Server
}

// Listen takes the address, so that a port in use is known before any file is touched.
func Listen(addr string) (*Server, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		if e, ok := errors.AsType[*os.SyscallError](err); ok {
			err = e.Err
		}
		return nil, fmt.Errorf("cannot serve metrics on %s: %w", addr, err)
	}
	return &Server{listener: listener, http: http.Server{ReadHeaderTimeout: 10 * time.Second}}, nil
}

// Addr returns the address, with the port that the system chose if it was zero.
func (s *Server) Addr() string { return s.listener.Addr().String() }

// A Run is what the server answers for.
type Run interface {
	query.Present

	// Health says why the run cannot do its work, or returns nil.
	Health(context.Context) error
}

// Serve answers /metrics and /healthz in the background, until Close.
func (s *Server) Serve(run Run) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{run}, collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if err := run.Health(r.Context()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	s.http.Handler = mux
	go func() { _ = s.http.Serve(s.listener) }() // it returns only after Close
}

// Close gives up the address.
func (s *Server) Close() {
	_ = s.http.Close()
	_ = s.listener.Close()
}
