// Package metrics offers a Prometheus registry over HTTP.
package metrics

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// An Endpoint is a registry. If it is served, it has the metrics of the Go runtime and the process too.
type Endpoint struct {
	*prometheus.Registry
	server http.Server
}

// Listen serves a new registry at /metrics. With no address, the registry is not served.
func Listen(address string, log *slog.Logger) (*Endpoint, error) {
	e := &Endpoint{Registry: prometheus.NewRegistry()}
	if address == "" {
		return e, nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("serve metrics: %w", err)
	}
	e.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(e.Registry, promhttp.HandlerOpts{}))
	e.server.Handler = mux
	e.server.ReadHeaderTimeout = 10 * time.Second
	go func() {
		if err := e.server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("metrics are no longer served", "error", err)
		}
	}()
	log.Info("serving metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	return e, nil
}

// Close stops serving.
func (e *Endpoint) Close() error { return e.server.Close() }
