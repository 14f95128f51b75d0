package stage

import "regexp"

// A spreadsheet shows a number of twelve digits or more in this way, and saves what it shows.
var roundedNumber = regexp.MustCompile(`^[1-9]([.,]\d{1,14})?E\+(1[1-9]|[2-9]\d)$`)

// IsRounded reports whether a name or an id is a long number that a spreadsheet has rounded, such as 6.01177E+15.
// Its last digits are lost, so it may stand for many.
func IsRounded(id []byte) bool {
	const shortest = len("1E+11")
	return len(id) >= shortest && id[len(id)-3] == '+' && roundedNumber.Match(id)
}
