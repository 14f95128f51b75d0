// Package metrics serves a run's figures to Prometheus.
package metrics

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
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

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("paygraph_"+name, help, labels, nil)
}

var (
	median    = describe("median_degree", "Median degree of the users in the window.")
	users     = describe("users", "Users in the window.")
	edges     = describe("edges", "Edges in the window.")
	degree    = describe("degree", "Degrees of the users in the window. Quantile 1 is the highest. The sum and the count go down too, so do not take their rate.")
	p90       = describe("p90_degree", "Degree that nine in ten users do not exceed.")
	maxDegree = describe("max_degree", "Highest degree.")
	firing    = describe("alert_firing", "1 while a rule of --alert is firing, and else 0.", "rule")
	lines     = describe("lines_total", "Lines read, by outcome.", "outcome")
	evictions = describe("evictions_total", "Edges that left the window.")
	rotations = describe("rotations_total", "Times the input was rotated, truncated or replaced.")
	losses    = describe("losses_total", "Times that lines may have been lost, as to a truncation or to retention.")
	inputs    = describe("inputs", "Inputs that are merged, by state.", "state")
	holding   = describe("inputs_holding_back", "Inputs for which the lines of others are waiting.")
	passed    = describe("waits_expired_total", "Times that --max-wait ran out, in this process.")
	lag       = describe("kafka_lag_records", "Offsets of a partition that are committed and not yet read.", "partition")
	findings  = describe("findings_total", "Findings of --find, by kind.", "kind")
	cut       = describe("searches_cut_total", "Searches for a finding that were cut short.")
	noAmount  = describe("unreadable_amounts_total", "Payments whose amount is missing or unreadable.")
	behind    = describe("behind_bytes", "Bytes of the input that are written and not yet read.")
	lastLine  = describe("last_line_timestamp_seconds", "Wall time at which the last line was read; zero before the first.")
	clock     = describe("clock_timestamp_seconds", "The clock: the greatest time among the payments; zero before the first.")
)

// A collector reads one status for each scrape, so that its figures agree with each other.
type collector struct{ run query.Present }

// Describe gives nothing, since some metrics appear only once the inputs are known.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(ch chan<- prometheus.Metric) {
	s := c.run.Status()
	gauge := func(desc *prometheus.Desc, value float64) {
		ch <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value)
	}
	counter := func(desc *prometheus.Desc, value int64, labels ...string) {
		ch <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(value), labels...)
	}
	gauge(median, s.Median.Float64())
	gauge(p90, float64(s.P90))
	gauge(maxDegree, float64(s.MaxDegree))
	for _, rule := range s.Rules {
		value := 0.0
		if slices.ContainsFunc(s.Alerts, func(a query.Alert) bool { return a.Rule == rule }) {
			value = 1
		}
		ch <- prometheus.MustNewConstMetric(firing, prometheus.GaugeValue, value, rule)
	}
	gauge(users, float64(s.Users))
	gauge(edges, float64(s.Edges))
	ch <- prometheus.MustNewConstSummary(degree, uint64(s.Users), float64(2*s.Edges), map[float64]float64{
		0.5: s.Median.Float64(), 0.9: float64(s.P90), 0.99: float64(s.P99), 1: float64(s.MaxDegree),
	})
	counter(lines, s.NewEdges, "new_edge")
	counter(lines, s.Repeats, "repeat")
	counter(lines, s.Late, "late")
	counter(lines, s.Ahead, "ahead")
	counter(lines, s.Invalid, "invalid")
	counter(lines, s.Header, "header")
	counter(lines, s.Blank, "blank")
	counter(evictions, s.Evicted)
	counter(rotations, s.Rotations)
	counter(losses, s.Losses)
	if s.Patterns.Sought {
		for i, kind := range query.Kinds {
			counter(findings, s.Patterns.Found[i], string(kind))
		}
		counter(cut, s.Patterns.Cut)
	}
	if s.Patterns.Priced {
		counter(noAmount, s.Patterns.NoAmount)
	}
	collectInputs(s, ch)
	gauge(behind, float64(s.Behind))
	gauge(clock, float64(s.Clock))
	if s.LastLine.IsZero() {
		gauge(lastLine, 0)
	} else {
		gauge(lastLine, float64(s.LastLine.UnixMilli())/1000)
	}
}

// collectInputs has nothing for a run of one file.
func collectInputs(s *query.Status, ch chan<- prometheus.Metric) {
	if len(s.Inputs) == 0 {
		return
	}
	inState, waits := map[query.InputState]float64{}, 0.0
	for _, in := range s.Inputs {
		inState[in.State]++
		if waits += float64(in.Passed); in.Partition {
			ch <- prometheus.MustNewConstMetric(lag, prometheus.GaugeValue, float64(in.Lag), in.Name)
		}
	}
	for _, state := range query.InputStates {
		ch <- prometheus.MustNewConstMetric(inputs, prometheus.GaugeValue, inState[state], string(state))
	}
	ch <- prometheus.MustNewConstMetric(holding, prometheus.GaugeValue, float64(len(s.Holders())))
	ch <- prometheus.MustNewConstMetric(passed, prometheus.CounterValue, waits)
}
