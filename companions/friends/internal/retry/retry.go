// Package retry waits out a server that is down.
package retry

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"

	"friends/internal/store"
)

// Until calls try until it succeeds or ctx ends, with pauses that grow to a few seconds, and
// reports each failure. It gives up only on a schema that is too new, which no wait will cure.
func Until(ctx context.Context, try func() error, report func(error)) error {
	_, err := Value(ctx, func() (struct{}, error) { return struct{}{}, try() }, report)
	return err
}

// Value is Until for a function that has a result.
func Value[T any](ctx context.Context, try func() (T, error), report func(error)) (T, error) {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval = 100 * time.Millisecond
	pauses.MaxInterval = 3 * time.Second
	attempt := func() (T, error) {
		result, err := try()
		if errors.Is(err, store.ErrNewerSchema) {
			err = backoff.Permanent(err)
		}
		return result, err
	}
	return backoff.Retry(ctx, attempt, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, _ time.Duration) { report(err) }))
}
