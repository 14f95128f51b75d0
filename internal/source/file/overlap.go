package file

import (
	"bytes"
	"slices"
)

// overlaps reports whether a file's payments do not come before those of the next, as a rotated copy's do.
// Then the two were written side by side, and must be merged.
func (c *Catalog) overlaps(f, next *candidate) bool {
	// Payments are a little out of order where one piece meets the next.
	const leeway = 60
	first, last, ok := c.spanOf(f)
	if !ok {
		return false
	}
	nextFirst, _, ok := c.spanOf(next)
	return ok && nextFirst < max(last-leeway, first+(last-first)/2)
}

// spanOf returns about when a file's payments begin and end. Of a packed file it sees only the start.
func (c *Catalog) spanOf(f *candidate) (first, last int64, ok bool) {
	if c.shared.options.Times == nil || !f.reopen() {
		return 0, 0, false
	}
	defer f.close()
	const size = 64 << 10
	text := readLines(f, 0, size)
	rest := max(int64(len(text)), f.size()-size)
	if !f.isPacked() && rest < f.size() {
		_, end, _ := bytes.Cut(readLines(f, max(0, rest-1), size+1), []byte{'\n'})
		text = append(text, end...)
	}
	times := c.shared.options.Times(f.path, text)
	if len(times) == 0 {
		return 0, 0, false
	}
	// One late payment, or one wrong date, must not decide.
	few := min(15, (len(times)+3)/4)
	return median(times[:few]), median(times[len(times)-few:]), true
}

// readLines returns up to so many bytes from an offset, as far as their last newline.
func readLines(f *candidate, offset, size int64) []byte {
	text := make([]byte, size)
	n, _ := f.file.ReadAt(text, offset) // a failure shows when the file is read
	return text[:bytes.LastIndexByte(text[:n], '\n')+1]
}

func median(times []int64) int64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
