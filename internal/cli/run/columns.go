package run

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/source"
)

// checkColumns refuses flags that name a column which none of a resumed run's tables has. The run would pass over
// every new row as invalid, and a correct flag could not bring those back.
//
// The headers are those in the state, by input. A column that they lack may have come with a new file.
func (c *Config) checkColumns(headers map[string]decode.Header) error {
	if slices.ContainsFunc(c.Inputs, func(arg string) bool { return !IsPath(arg) }) {
		return nil
	}
	var misfit string
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		misfit = headers[name].Misfit(c.fileDecoding(cmp.Or(name, c.Inputs[0])))
		if misfit == "" {
			return nil
		}
	}
	if misfit == "" || c.someFileFits() {
		return nil
	}
	return errors.New(misfit)
}

// someFileFits reports whether one of the files that are there now is no table, or has a header with every column.
func (c *Config) someFileFits() bool {
	once := *c
	once.Follow = false
	inputs, _ := once.EachInput(context.Background()) // the run itself reports a file that cannot be read
	return slices.ContainsFunc(inputs, func(input source.Input) bool {
		o := once.fileDecoding(input.Name())
		return !o.Format.IsTable() || len(headerOf(input, o).Row) > 0
	})
}

// headerOf returns the header at the start of an input.
func headerOf(input source.Input, o decode.Options) decode.Header {
	r, err := input.Open(nil)
	if err != nil {
		return decode.Header{}
	}
	defer r.Close()
	cutter := decode.NewCutter(input.Name(), o, decode.Carry{})
	filled, room := cutter.Room(nil, lines.ReadSize)
	read, _ := r.Read(context.Background(), room)
	cutter.Cut(filled, read.N, false)
	return cutter.Carry().Header
}
