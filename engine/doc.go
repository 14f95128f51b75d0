// Package engine keeps the graph of who paid whom in a sliding window of time,
// and gives the median degree after each payment.
//
// The clock is the greatest time among the payments so far; wall time plays no
// part. A payment is in the window while clock - time < window. Two users share
// one undirected edge while any payment between them is in the window, and a
// user's degree is the number of their edges. A user with no edge is forgotten,
// so memory follows the window and not the length of the stream. In a window of
// [Forever] nothing expires, so there memory follows the users and edges of all of it.
//
// [Graph.Add] takes one payment. [Graph.AddBatch] gives the same results faster,
// from a [Batch] that another goroutine may have filled. A payment costs
// amortised constant time, eviction and median included; each distinct second
// costs one heap operation besides.
//
// A Graph is not safe for concurrent use. What it returns is the caller's to keep.
package engine
