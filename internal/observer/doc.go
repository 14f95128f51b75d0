// Package observer has the small parts that plug into the loop, one to a file. The large ones,
// such as alerts and history, are packages under it, and those that write files are in package sink.
package observer
