package names

import (
	"bytes"
	"cmp"
	"slices"
)

// Nearest finds the names that someone may have meant by one that they typed. In any letter case, those are up to two
// slips away from it, or one if it is short. After them come the names that contain it.
type Nearest struct {
	typed  []byte
	slips  int
	folder Folder
	best   []candidate // nearest first
}

type candidate struct {
	name     string
	distance int
}

const (
	nearestNames   = 5
	longestOffered = 256 // bytes
)

// NewNearest returns a search that has been offered no name.
func NewNearest(typed string) *Nearest {
	const short = 4
	n := &Nearest{typed: []byte(AnyCase.Fold(typed)), slips: 2, folder: Folder{Folding: AnyCase}}
	if len(typed) <= short {
		n.slips = 1
	}
	return n
}

// Offer considers a name, which may have been offered before.
func (n *Nearest) Offer(name []byte) {
	if len(name) > longestOffered {
		return
	}
	distance, isNear := n.distance(n.folder.Fold(name))
	if !isNear {
		return
	}
	c := candidate{name: string(name), distance: distance}
	i, isListed := slices.BinarySearchFunc(n.best, c, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.name, b.name))
	})
	if !isListed && i < nearestNames {
		n.best = slices.Insert(n.best, i, c)
		n.best = n.best[:min(len(n.best), nearestNames)]
	}
}

func (n *Nearest) distance(folded []byte) (_ int, isNear bool) {
	for slips := range n.slips + 1 {
		if isWithin(slips, n.typed, folded) {
			return slips, true
		}
	}
	return len(folded) - len(n.typed), bytes.Contains(folded, n.typed)
}

// isWithin reports whether so many slips can turn one text into another.
// A slip is a byte that is added, dropped or wrong, or two that are swapped.
func isWithin(slips int, a, b []byte) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	if len(a)-len(b) > slips {
		return false
	}
	for len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(b) == 0 {
		return true
	}
	if slips == 0 {
		return false
	}
	slips--
	isSwap := len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	if isSwap && isWithin(slips, a[2:], b[2:]) {
		return true
	}
	return isWithin(slips, a[1:], b[1:]) || isWithin(slips, a[1:], b) || isWithin(slips, a, b[1:])
}

// Names returns the nearest few, nearest first.
func (n *Nearest) Names() (names []string) {
	for _, c := range n.best {
		names = append(names, c.name)
	}
	return names
}
