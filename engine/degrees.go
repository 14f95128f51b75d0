package engine

// degrees keeps every user's degree in sorted order, without knowing whose it is.
//
// A degree only ever changes by one. Raising the first of a run of equal degrees,
// or lowering the last, leaves the list sorted, and above says where each run
// starts. So a change is two writes and any rank is one read, however far apart
// the degrees lie.
type degrees struct {
	sorted []uint32 // falling; entries from above[0] on are spare
	above  []uint32 // above[d] is the number of users of a degree above d
}

func newDegrees() degrees { return degrees{above: []uint32{0}} }

// raise records that a user of degree d gained an edge.
func (ds *degrees) raise(d uint32) {
	first := ds.above[d]
	if int(first) == len(ds.sorted) || int(d)+1 == len(ds.above) {
		ds.extend(first, d)
	}
	ds.sorted[first] = d + 1
	ds.above[d]++
}

func (ds *degrees) extend(rank, d uint32) {
	if int(rank) == len(ds.sorted) {
		ds.sorted = extended(ds.sorted)
	}
	if int(d)+1 == len(ds.above) {
		ds.above = extended(ds.above)
	}
}

// lower records that a user of degree d lost an edge.
func (ds *degrees) lower(d uint32) {
	last := ds.above[d-1] - 1
	ds.sorted[last] = d - 1
	ds.above[d-1] = last
}

func (ds *degrees) users() int { return int(ds.above[0]) }

// nth returns the degree that has n users before it, counted from the highest; zero past the last user.
func (ds *degrees) nth(n int) int {
	if n >= ds.users() {
		return 0
	}
	return int(ds.sorted[n])
}

// median is the mean of the two middle degrees, which are the same one for an odd count.
func (ds *degrees) median() Median {
	n := ds.above[0]
	if n == 0 {
		return 0
	}
	return Median(ds.sorted[(n-1)/2] + ds.sorted[n/2])
}
