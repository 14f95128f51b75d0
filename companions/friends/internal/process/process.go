// Package process is what a processor does with each batch: it stores it, however long that takes,
// and counts it. It keeps nothing that a crash could lose.
package process

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"friends/internal/ingest"
	"friends/internal/retry"
	"friends/internal/store"
)

// errNoPeople counts as an outage. It means that they are not loaded yet, or that Redis has lost them.
var errNoPeople = errors.New("there are no people: load them, and the meetings will follow")

// A Processor writes batches to the stores. It is a kafka.Handler.
type Processor struct {
	ingester ingest.Ingester
	log      *slog.Logger
	metrics  metrics
}

// New returns a processor, and registers its metrics.
func New(ingester ingest.Ingester, log *slog.Logger, registry prometheus.Registerer) *Processor {
	return &Processor{ingester: ingester, log: log, metrics: newMetrics(registry)}
}

// Handle returns nil once the whole batch is stored. It waits out a store that is down, or has no people.
func (p *Processor) Handle(ctx context.Context, b ingest.Batch) error {
	began := time.Now()
	outcome, err := retry.Value(ctx,
		func() (ingest.Outcome, error) { return p.write(ctx, b) },
		func(err error) {
			p.metrics.failures.Inc()
			p.log.Warn("cannot store a batch; trying again", "error", err)
		})
	if err != nil {
		return err
	}
	p.metrics.count(outcome, time.Since(began))
	if aside := outcome.SetAside; len(aside) > 0 {
		p.log.Warn("set invalid meetings aside",
			"count", len(aside), "first", aside[0].Source, "because", aside[0].Detail)
	}
	return nil
}

func (p *Processor) write(ctx context.Context, b ingest.Batch) (ingest.Outcome, error) {
	populated, err := store.HasPeople(ctx, p.ingester.People)
	if err != nil {
		return ingest.Outcome{}, err
	}
	if !populated {
		return ingest.Outcome{}, errNoPeople
	}
	return p.ingester.Write(ctx, b)
}

// Lost raises the alarm about records that Kafka deleted before the group had read them.
func (p *Processor) Lost(partition int32, first, end int64) {
	p.metrics.lost.Add(float64(end - first))
	p.log.Error("MEETINGS ARE LOST: Kafka deleted records before this group read them, so answers may be wrong",
		"partition", partition, "first_offset", first, "records", end-first)
}
