package decode

import "bytes"

// A Header is what a table's earlier lines mean for its later ones.
type Header struct {
	// Row is the header row, or in a table without one the first payment.
	// It is empty until one is found, and never changed in place.
	Row []byte

	// Seeking is set in a new file until its own header or a payment is found.
	// Until then the old header applies, and titles and comments may come.
	Seeking bool

	// Cells is how many the first payment under Row had, empty ones too. It is zero until then. If that
	// row did not end in a spare delimiter, a later one that does may have had its cells shifted by one in a note.
	Cells int

	// Refused is the row of this file that came nearest to being its header, but lacked a column.
	// A resumed run whose flags name other columns may take it.
	Refused []byte
}

// settled reports whether the next line is sure to leave the header as it is, unless it is another header.
func (h Header) settled() bool { return len(h.Row) > 0 && !h.Seeking && h.Cells > 0 }

// refuse notes a row that is neither a header nor a payment. The first of those that lack fewest columns is kept.
func (d *Decoder) refuse(row []byte) {
	h := &d.csv.header
	if h.Refused == nil || d.countLacking(row) < d.countLacking(h.Refused) {
		h.Refused = bytes.Clone(row)
	}
}

func (d *Decoder) countLacking(row []byte) int {
	d.csv.row.Guess(row, d.options.delimiters())
	return len(d.csv.row.Lacks(d.columns))
}

// refit returns what a header that was found under any flags means under the decoder's.
func (d *Decoder) refit(h Header) Header {
	switch {
	case !d.options.NoHeader && d.fits(h.Refused):
		return Header{Row: h.Refused}
	case len(h.Row) == 0 || d.fits(h.Row):
		return h
	case h.Refused == nil:
		return Header{Refused: h.Row}
	}
	return Header{Refused: h.Refused}
}

// fits reports whether a row can be [Header.Row].
func (d *Decoder) fits(row []byte) bool {
	if len(row) == 0 {
		return false
	}
	_, ok := d.layoutOf(row)
	return ok
}

// Misfit says which column a header lacks for some options. It is "" if it has them all, or if nothing is known of it.
func (h Header) Misfit(o Options) string {
	if !o.Format.IsTable() || o.NoHeader {
		return ""
	}
	d := New(o)
	h = d.refit(h)
	if len(h.Row) > 0 || len(h.Refused) == 0 {
		return ""
	}
	return d.headerDetail(h.Refused)
}
