package query

// An Export says what a viewer wants saved, and where.
type Export struct {
	Path   string // its extension gives the format
	Moment *Moment
	Chosen bool   // the moment was asked for, and is not merely the last
	User   string // if it is not empty, a graph is only their neighbourhood, and a report is about them
	Hops   int    // of that user's trace, which then takes the place of the neighbourhood; or zero
}
