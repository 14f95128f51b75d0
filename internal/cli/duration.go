package cli

import (
	"fmt"
	"strings"
	"time"

	"paygraph/engine"
	"paygraph/internal/query"
	"paygraph/internal/text"
)

// A duration is a flag that takes days too.
type duration time.Duration

func (d *duration) Type() string { return "duration" }

func (d *duration) String() string {
	if *d == 0 {
		return "0"
	}
	return text.Duration(time.Duration(*d))
}

func (d *duration) Set(s string) error {
	parsed, err := text.ParseDuration(s)
	*d = duration(parsed)
	return err
}

// A durationOrAll is a [duration] that may also be [engine.Forever].
type durationOrAll time.Duration

func (d *durationOrAll) Type() string { return "duration" }

func (d *durationOrAll) String() string {
	if *d == 0 {
		return "0"
	}
	return query.WindowName(time.Duration(*d))
}

func (d *durationOrAll) Set(s string) error {
	if strings.EqualFold(s, query.AllTime) {
		*d = durationOrAll(engine.Forever)
		return nil
	}
	if err := (*duration)(d).Set(s); err != nil {
		return fmt.Errorf("%w; or write %s", err, query.AllTime)
	}
	return nil
}
