package parquet

import (
	"errors"
	"io"
	"strings"

	pq "github.com/parquet-go/parquet-go"
)

// A column gives the values of one leaf of the schema, in order.
type column struct {
	name   string
	index  int
	write  writer
	chosen bool

	chunk  pq.ColumnChunk            // in the group of rows that has begun
	taken  int                       // of its values
	reader pq.ColumnChunkValueReader // nil while the column holds no page
	buffer []pq.Value
	ahead  []pq.Value // in buffer, and not yet taken
	end    error      // why no value comes after those
	err    error      // why one could not be taken
}

func newColumn(c *pq.Column) *column {
	return &column{name: strings.Join(c.Path(), "."), index: c.Index(), write: writerFor(c.Type())}
}

// sizeIn returns how many bytes the column has in its file, and once it is decompressed.
func (c *column) sizeIn(f *pq.File) (stored, unpacked int64) {
	groups := f.Metadata().RowGroups
	for i := range groups {
		chunk := &groups[i].Columns[c.index].MetaData
		stored += chunk.TotalCompressedSize
		unpacked += chunk.TotalUncompressedSize
	}
	return stored, unpacked
}

// begin moves to a group of rows.
func (c *column) begin(group pq.RowGroup) {
	c.release()
	c.chunk = group.ColumnChunks()[c.index]
	c.taken = 0
}

// release lets go of the column's page. If more values are wanted, it is read again.
func (c *column) release() {
	if c.reader != nil {
		_ = c.reader.Close() // it only hands back its buffers
	}
	c.reader = nil
	c.buffer = nil
	c.ahead = nil
	c.end = nil
}

// refill reads the next values, after any that were taken before the column was released.
func (c *column) refill() {
	const valuesAtOnce = 256
	skip := 0
	if c.reader == nil {
		c.reader = pq.NewColumnChunkValueReader(c.chunk)
		c.buffer = make([]pq.Value, valuesAtOnce)
		skip = c.taken
	}
	for len(c.ahead) == 0 && c.end == nil {
		var n int
		n, c.end = c.reader.ReadValues(c.buffer)
		c.ahead = c.buffer[min(skip, n):n]
		skip -= min(skip, n)
	}
}

// peek returns the next value. After the last it returns a null that begins a row.
func (c *column) peek() pq.Value {
	if len(c.ahead) == 0 {
		c.refill()
	}
	if len(c.ahead) == 0 {
		return pq.Value{}
	}
	return c.ahead[0]
}

// take is peek, and moves past the value. That lasts until the next call of either.
func (c *column) take() pq.Value {
	v := c.peek()
	switch {
	case len(c.ahead) > 0:
		c.ahead = c.ahead[1:]
		c.taken++
	case errors.Is(c.end, io.EOF):
		c.err = errors.New("it has too few values")
	default:
		c.err = c.end
	}
	return v
}
