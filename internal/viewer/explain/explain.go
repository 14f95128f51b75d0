// Package explain gives the account of one moment, as text or as JSON.
package explain

import (
	"context"
	"errors"
	"fmt"

	"paygraph/internal/query"
	"paygraph/internal/text"
)

// ErrNoPayment is the error for an input that has lines, of which none is a valid payment.
var ErrNoPayment = errors.New("no valid payment")

// Find returns the moment at a target in the input called name, or says why there is none.
func Find(ctx context.Context, past query.Past, name string, target query.Target) (*query.Moment, error) {
	moment, err := past.Moment(ctx, target)
	switch {
	case err != nil:
		return nil, err
	case target.Line != query.LastLine && moment.Lines() < target.Line:
		return nil, fmt.Errorf("%s has only %s", name, text.Count(moment.Lines(), "line"))
	case moment.Users > 0 && moment.Clock > target.Clock:
		return nil, fmt.Errorf("the first payment in %s is at %s, after %s", name, moment.Clock, target.Clock)
	case moment.Users == 0 && target.Line == query.LastLine && moment.Invalid > 0:
		return nil, fmt.Errorf("%w in %s; the commonest reason is %s", ErrNoPayment, name, moment.Reasons.Ranked()[0])
	}
	return moment, nil
}
