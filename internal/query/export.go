package query

// An Export says what a viewer wants saved, and where.
type Export struct {
	Path   string // its extension gives the format
	Moment *Moment
	Chosen bool   // the moment was asked for, and is not merely the last
	User   string // if it is not empty, only their neighbourhood is wanted
}
