// Package workload writes the seeded inputs on which paygraph is timed.
package workload

import (
	"bufio"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// A Workload is a kind of input, and the way to run paygraph on it.
type Workload struct {
	Name  string
	Lines int // unless more or fewer are asked for

	// Args come before the input's path. Without any, the run is a plain
	// headless one, which other programs can do too.
	Args []string

	// Extension ends the name of the output, for a command that goes by that.
	Extension string

	// Beside is a second input, whose path follows the first.
	Beside *Workload

	// Files, if set, is how many files the lines are dealt to. The input is then a folder.
	Files int

	line func(w io.Writer, r *rand.Rand, i int)

	// table, if set, writes an input that is not made of lines.
	table func(w io.Writer, r *rand.Rand, rows int) error
}

// All has the five main workloads first.
var All = slices.Concat(payments, extremes, features, priced, reports)

// Find returns the workload with a name.
func Find(name string) (Workload, error) {
	i := slices.IndexFunc(All, func(w Workload) bool { return w.Name == name })
	if i < 0 {
		return Workload{}, errors.New("there is no workload " + name)
	}
	return All[i], nil
}

// Write writes the input to one writer, or deals its lines to several.
func (w Workload) Write(outs ...io.Writer) (err error) {
	r := rand.New(rand.NewPCG(1, 0))
	if w.table != nil {
		return w.table(outs[0], r, w.Lines)
	}
	var buffered []*bufio.Writer
	for _, out := range outs {
		buffered = append(buffered, bufio.NewWriterSize(out, 1<<20))
	}
	for i := range w.Lines {
		w.line(buffered[i%len(buffered)], r, i)
	}
	for _, out := range buffered {
		err = errors.Join(err, out.Flush())
	}
	return err
}

// Create replaces what is at a path with the input, and waits until the disk is done with it.
func (w Workload) Create(path string) (err error) {
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	var files []io.Writer
	for i := range max(1, w.Files) {
		name := path
		if w.Files > 0 {
			name = filepath.Join(path, strconv.Itoa(i)+".jsonl")
		}
		f, failure := create(name)
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, f.Sync(), f.Close()) }()
		files = append(files, f)
	}
	return w.Write(files...)
}

func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.Create(path)
}
