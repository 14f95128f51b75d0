package query

// A Record is one line of the feed, as it was written.
type Record struct {
	Line  int64
	Place string // see [Place]
	Text  string // without its line ending; it may have any bytes
}
