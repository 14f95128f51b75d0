// Package metrics serves a run's figures to Prometheus.
package metrics

import (
	"errors"
	"fmt"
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

// Serve answers /metrics in the background, until Close.
func (s *Server) Serve(run query.Present) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector{run}, collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	s.http.Handler = mux
	go func() { _ = s.http.Serve(s.listener) }() // it returns only after Close
}

// Close gives up the address.
func (s *Server) Close() {
	_ = s.http.Close()
	_ = s.listener.Close()
}
