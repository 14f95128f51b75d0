package amounts

import (
	"slices"

	"paygraph/engine"
	"paygraph/internal/decode/money"
	"paygraph/internal/query"
	"paygraph/internal/state"
)

// Label implements [state.Section].
func (*Tracker) Label() state.Label { return state.Label{Name: "amounts", Version: 1} }

// A storedTracker is a tracker as a state holds it.
type storedTracker struct {
	Currencies []state.Text `json:"currencies,omitempty"`
	HasMore    bool         `json:"has_more,omitempty"`

	Unreadable int64      `json:"unreadable,omitempty"`
	FirstLine  int64      `json:"first_line,omitempty"`
	FirstPlace state.Text `json:"first_place,omitempty"`
	FirstText  state.Text `json:"first_text,omitempty"`

	NeedThisMark   int64 `json:"need_this_mark,omitempty"`
	NeedOtherMark  int64 `json:"need_other_mark,omitempty"`
	MaybeThousands int64 `json:"maybe_thousands,omitempty"`

	// Volume has the parts of the window's money: each is a time and an amount.
	Volume state.Record `json:"volume,omitempty"`
}

// Save implements [state.Section].
func (t *Tracker) Save() (state.Encode, error) {
	n := &t.notes
	stored := storedTracker{
		HasMore:        n.hasMore,
		Unreadable:     n.unreadable,
		FirstLine:      n.first.Line,
		FirstPlace:     state.Text(n.first.Place),
		FirstText:      state.Text(n.first.Text),
		NeedThisMark:   n.marks.needThis,
		NeedOtherMark:  n.marks.needOther,
		MaybeThousands: n.marks.maybeThousands,
	}
	for _, currency := range n.currencies {
		stored.Currencies = append(stored.Currencies, state.Text(currency))
	}
	parts := slices.Clone(t.volume.earlier)
	if t.volume.open.Valid() {
		parts.Add(t.volume.openTime, t.volume.open)
	}
	return func() []byte {
		for _, part := range parts {
			stored.Volume.PutNumber(int64(part.Time))
			stored.Volume.PutText(part.Value.Append(nil))
		}
		return state.JSON(stored)()
	}, nil
}

// Restore implements [state.Section].
func (t *Tracker) Restore(_ int, saved []byte) error {
	stored, err := state.ParseJSON[storedTracker](saved)
	if err != nil {
		return err
	}
	t.notes = notes{
		hasMore:    stored.HasMore,
		unreadable: stored.Unreadable,
		first: query.UnreadableAmount{
			Line:  stored.FirstLine,
			Place: string(stored.FirstPlace),
			Text:  string(stored.FirstText),
		},
		marks: decimalMarks{
			needThis:       stored.NeedThisMark,
			needOther:      stored.NeedOtherMark,
			maybeThousands: stored.MaybeThousands,
		},
	}
	for _, currency := range stored.Currencies {
		t.notes.currencies = append(t.notes.currencies, string(currency))
	}
	for len(stored.Volume) > 0 {
		when := engine.Time(stored.Volume.TakeNumber())
		var amount money.Amount
		if amount.UnmarshalText(stored.Volume.TakeText()) != nil {
			return state.ErrDamaged
		}
		t.volume.add(when, amount)
	}
	return nil
}
