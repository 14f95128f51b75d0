package batch

// This file has the two ways in which a row moves to another batch: at once in a merge, and through a file in a sort.
// A new column of text only needs its entry in [Batch.details].

// Restart empties a batch that is filled with the rows of others. Its first line will have the given number.
func (b *Batch) Restart(first int64) { b.Reset(b.Text[:0], first) }

// CopyOf fills an empty batch with some rows of one input, under the numbers that they have.
func (b *Batch) CopyOf(rows Rows) {
	b.Restart(rows.Line(rows.From))
	places := Places{Input: rows.Places.Input, Starts: []int64{}}
	for row := range rows.Each {
		b.AddRow(rows.Batch, row)
		places.Starts = append(places.Starts, rows.Places.Of(row).At)
	}
	b.Places = places
}

// AddRow appends a copy of a row of another batch, under the next number.
func (b *Batch) AddRow(from *Batch, row int) {
	b.addLine(from.Written(row), from.Places.Of(row))
	b.Add(from.Outcomes[row], from.Times[row], b.Copy(from.Actor(row)), b.Copy(from.Target(row)))
	b.Mark(b.Len()-1, from.Marks(row))
	if len(from.Amounts) > 0 {
		b.Amounts = append(b.Amounts, from.Amounts[row])
	}
	for i, column := range from.details() {
		if len(*column) > 0 {
			b.addDetail(i, from.Value((*column)[row]))
		}
	}
	if from.Outcomes[row] == Invalid {
		fault := *from.Fault(row)
		fault.Row = b.Len() - 1
		b.Faults = append(b.Faults, fault)
	}
}

func (b *Batch) addLine(line []byte, place Place) {
	b.Text = append(b.Text, line...)
	b.Text = append(b.Text, '\r', '\n') // with CRLF, a line that ends in CR keeps it
	b.Ends = append(b.Ends, int32(len(b.Text)))
	b.Places.Each = append(b.Places.Each, place)
}

func (b *Batch) addDetail(column int, value []byte) {
	values := b.details()[column]
	*values = append(*values, b.Copy(value))
}
