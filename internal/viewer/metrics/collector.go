package metrics

import (
	"cmp"
	"slices"

	"github.com/prometheus/client_golang/prometheus"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("paygraph_"+name, help, labels, nil)
}

// These are the metrics besides a gauge for each figure in the table.
var (
	degree = describe("degree", "Degrees of the users in the window. Quantile 1 is the highest. "+
		"The sum and the count go down too, so do not take their rate.")
	firing    = describe("alert_firing", "1 while a rule of --alert is firing, and else 0.", "rule")
	lines     = describe("lines_total", "Lines read, by outcome.", "outcome")
	evictions = describe("evictions_total", "Edges that left the window.")
	clock     = describe("clock_timestamp_seconds",
		"The clock: the greatest time among the payments; zero before the first.")

	waiting  = describe("alerts_waiting", "Alerts for which the --on-alert command has not succeeded yet.")
	failures = describe("alert_command_failures_total", "Times that --on-alert failed or timed out, in this process.")
	dropped  = describe("alerts_dropped_total", "Alerts that a full queue kept from --on-alert, in this process.")

	findings = describe("findings_total", "Findings of --find, by kind.", "kind")
	cut      = describe("searches_cut_total", "Searches for a finding that were cut short.")
	noAmount = describe("unreadable_amounts_total", "Payments whose amount is missing or unreadable.")

	rotations = describe("rotations_total", "Times the input was rotated, truncated or replaced.")
	losses    = describe("losses_total", "Times that lines may have been lost, as to a truncation or to retention.")
	behind    = describe("behind_bytes", "Bytes of the input that are written and not yet read.")
	lastLine  = describe("last_line_timestamp_seconds",
		"Wall time at which the last line was read; zero before the first.")

	inputs  = describe("inputs", "Inputs that are merged, by state.", "state")
	holding = describe("inputs_holding_back", "Inputs for which the lines of others are waiting.")
	passed  = describe("waits_expired_total", "Times that --max-wait ran out, in this process.")
	lag     = describe("kafka_lag_records", "Offsets of a partition that are committed and not yet read.", "partition")
)

// A collector reads one status for each scrape, so that its figures agree with each other.
type collector struct{ run query.Present }

// Describe gives nothing, since some metrics appear only once the inputs are known.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(ch chan<- prometheus.Metric) {
	s := scrape{c.run.Status(), ch}
	s.graph()
	s.alerts()
	s.patterns()
	s.reading()
	if len(s.Inputs) > 0 {
		s.merge()
	}
}

// A scrape sends the metrics of one status.
type scrape struct {
	*query.Status
	ch chan<- prometheus.Metric
}

func (s scrape) gauge(desc *prometheus.Desc, value float64, labels ...string) {
	s.ch <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
}

func (s scrape) counter(desc *prometheus.Desc, value int64, labels ...string) {
	s.ch <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(value), labels...)
}

func (s scrape) graph() {
	for _, figure := range query.FiguresOf(&s.Figures) {
		var labels, values []string
		if figure.Unit == query.Currency {
			labels = []string{"currency"}
			values = []string{text.Printable(s.Money.Currency())}
		}
		name := cmp.Or(figure.Metric, figure.Name)
		s.gauge(describe(name, figure.Help, labels...), figure.Of(&s.Figures), values...)
	}
	s.ch <- prometheus.MustNewConstSummary(degree, uint64(s.Users), float64(2*s.Edges), map[float64]float64{
		0.5:  s.Median.Float64(),
		0.9:  float64(s.P90),
		0.99: float64(s.P99),
		1:    float64(s.MaxDegree),
	})
	for _, outcome := range s.ByOutcome() {
		s.counter(lines, outcome.Lines, outcome.Label())
	}
	s.counter(evictions, s.Evicted)
	s.gauge(clock, float64(s.Clock))
}

func (s scrape) alerts() {
	for _, rule := range s.Rules {
		value := 0.0
		if slices.ContainsFunc(s.Alerts, func(a query.Alert) bool { return a.Rule == rule }) {
			value = 1
		}
		s.gauge(firing, value, rule)
	}
	if s.Delivery.HasCommand {
		s.gauge(waiting, float64(s.Delivery.Waiting))
		s.counter(failures, s.Delivery.Failures)
		s.counter(dropped, s.Delivery.Dropped)
	}
}

func (s scrape) patterns() {
	if s.Patterns.Sought {
		for i, kind := range query.Kinds {
			s.counter(findings, s.Patterns.Found[i], string(kind))
		}
		s.counter(cut, s.Patterns.Cut)
	}
	if s.Money.Priced {
		s.counter(noAmount, s.Money.Unreadable)
	}
}

func (s scrape) reading() {
	s.counter(rotations, s.Rotations)
	s.counter(losses, s.Losses)
	s.gauge(behind, float64(s.Behind))
	var readAt float64
	if !s.LastLine.IsZero() {
		readAt = float64(s.LastLine.UnixMilli()) / 1000
	}
	s.gauge(lastLine, readAt)
}

func (s scrape) merge() {
	inState := map[query.InputState]float64{}
	var waits int64
	for _, in := range s.Inputs {
		inState[in.State]++
		waits += in.Passed
		if in.Partition {
			s.gauge(lag, float64(in.Lag), in.Name)
		}
	}
	for _, state := range query.InputStates {
		s.gauge(inputs, inState[state], string(state))
	}
	s.gauge(holding, float64(len(s.Holders())))
	s.counter(passed, waits)
}
