// Package stage has the steps between the decoder and the graph, one to a file. Each is a [batch.Stage].
// The list that a run uses, and its order, is in internal/cli/run/parts.go.
package stage
