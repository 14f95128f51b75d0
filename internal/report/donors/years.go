package donors

import (
	"paygraph/internal/hashtable"
)

// firstYears has the earliest year of each donor so far. A donor is a zip and a name.
type firstYears struct {
	index  hashtable.Table[uint32] // to the short donors
	short  slab[shortDonor]
	longer map[string]uint16
}

// A shortDonor takes half a cache line, and no pointer.
type shortDonor struct {
	text  [29]byte
	size  uint8
	first uint16
}

// isRepeat records a gift, and reports whether an earlier line from its donor has an earlier year.
func (f *firstYears) isRepeat(donor []byte, hash uint32, year uint16) bool {
	if len(donor) > len(shortDonor{}.text) {
		first, known := f.longer[string(donor)]
		if !known || year < first {
			f.longer[string(donor)] = year
		}
		return known && first < year
	}
	for id := range f.index.With(hash) {
		if d := f.short.at(id); string(d.text[:d.size]) == string(donor) {
			d.first = min(d.first, year)
			return d.first < year
		}
	}
	id, d := f.short.add()
	d.size = uint8(copy(d.text[:], donor))
	d.first = year
	f.index.Add(hash, id)
	return false
}
