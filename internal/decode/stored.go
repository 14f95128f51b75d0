package decode

// The source of a file in one of these formats writes each of its rows as a line of text.
var (
	parquetFormat = format{
		name:    Parquet,
		aliases: []string{"pq"},
		framing: oneALine,
		stored:  true,
		decode:  (*Decoder).decodeJSONLines,
		reread:  (*Decoder).rereadJSON,
	}
	xlsxFormat = format{
		name:    XLSX,
		aliases: []string{"xlsm"},
		framing: tableRows,
		stored:  true,
		decode:  (*Decoder).decodeTable,
		reread:  (*Decoder).rereadRow,
	}
)

// ForFile is [Options.For] for a file whose text comes out of a packing, which may be empty. If that is a format
// itself, it overrules the flags that describe a text, since those may be meant for another input.
func (o Options) ForFile(name, packing string) Options {
	format, err := ParseFormat(packing)
	if err != nil {
		return o.For(name)
	}
	o.Format = format
	o.Encoding = ""
	o.Delimiter = 0
	o.SkipPrefix = false
	if format.IsTable() {
		o.Records = ""
	}
	return o
}

// Paths returns the fields that a file of rows must have, and those that are read if it has them.
func (o Options) Paths() (needed, optional []string) {
	if o.Records != "" {
		return []string{o.Records}, nil
	}
	for _, w := range o.plan().wanted {
		switch {
		case w.optional:
			optional = append(optional, w.Name)
		case w.Name != "":
			needed = append(needed, w.Name)
		}
	}
	return needed, optional
}
