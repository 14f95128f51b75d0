package query

// Effects count what the flags that choose and read payments have done to some lines.
// A flag that did the same to all of them may be mistyped.
type Effects struct {
	Payments, Invalid, Filtered int64

	Reversed, WithoutID, WithoutAmount int64 // of the payments
}

// AllFiltered reports whether conditions have left nothing of the lines.
func (e Effects) AllFiltered() bool { return e.Filtered > 0 && e.Payments+e.Invalid == 0 }

// Effects returns those on all the lines so far.
func (f *Figures) Effects() Effects {
	return Effects{
		Payments:      f.Payments(),
		Invalid:       f.Invalid,
		Filtered:      f.Filtered,
		Reversed:      f.Marks.Reversed.Lines,
		WithoutID:     f.Marks.NoID.Lines,
		WithoutAmount: f.Money.Unreadable,
	}
}

// OwnEffects returns those on the lines that this process has read. Earlier lines may have had other flags.
func (s *Status) OwnEffects() Effects {
	all, earlier := s.Effects(), s.ResumedEffects
	return Effects{
		Payments:      all.Payments - earlier.Payments,
		Invalid:       all.Invalid - earlier.Invalid,
		Filtered:      all.Filtered - earlier.Filtered,
		Reversed:      all.Reversed - earlier.Reversed,
		WithoutID:     all.WithoutID - earlier.WithoutID,
		WithoutAmount: all.WithoutAmount - earlier.WithoutAmount,
	}
}
