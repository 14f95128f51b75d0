package ingest

import (
	"context"

	"friends/internal/store"
)

// SplitKnown returns the entries whose users are both among the people by now, and counts the others.
// Writing those again would only set them aside a second time.
func SplitKnown(ctx context.Context, from store.People, entries []Entry) (known []Entry, others int, err error) {
	people, err := from.People(ctx, Batch{Entries: entries}.users())
	if err != nil {
		return nil, 0, err
	}
	for _, e := range entries {
		if _, anyUnknown := people.UnknownIn(e.Meeting); !anyUnknown {
			known = append(known, e)
		}
	}
	return known, len(entries) - len(known), nil
}
