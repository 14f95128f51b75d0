package state

import (
	"encoding/binary"
	"slices"
)

// Numbers is a packed table of numbers, for a section to store. Each is a varint of how it differs from the one a row
// before. JSON has the table as base64.
type Numbers []byte

// PackNumbers packs some rows of numbers that all have one width, given one after the other.
func PackNumbers(width int, numbers []int64) (packed Numbers) {
	for i, n := range numbers {
		if i >= width {
			n -= numbers[i-width]
		}
		packed = binary.AppendVarint(packed, n)
	}
	return packed
}

// Rows returns the rows that [PackNumbers] has packed.
func (packed Numbers) Rows(width int) ([][]int64, error) {
	var numbers []int64
	for len(packed) > 0 {
		n, size := binary.Varint(packed)
		if size <= 0 {
			return nil, ErrDamaged
		}
		if len(numbers) >= width {
			n += numbers[len(numbers)-width]
		}
		numbers = append(numbers, n)
		packed = packed[size:]
	}
	if len(numbers)%width != 0 {
		return nil, ErrDamaged
	}
	return slices.Collect(slices.Chunk(numbers, width)), nil
}
