package parquet

import "bytes"

// appendTo takes the node's next value from its columns, and appends it as JSON.
func (n *node) appendTo(out []byte) []byte {
	if n.kind == leafNode {
		c := n.columns[0]
		if v := c.take(); !v.IsNull() {
			return c.write(out, v)
		}
		return append(out, "null"...)
	}
	switch {
	case n.isAbsentAt(n.defined):
		n.skip()
		return append(out, "null"...)
	case n.kind == structNode:
		return n.appendFields(out)
	case n.kind == listNode:
		out = append(out, '[')
		out = n.appendElements(out)
		return append(out, ']')
	}
	out = append(out, '{')
	out = n.appendElements(out)
	return append(out, '}')
}

// isAbsentAt reports whether the node's next value is not defined as far as a level. All of its columns agree on that.
func (n *node) isAbsentAt(level int) bool {
	return level > 0 && len(n.columns) > 0 && n.columns[0].peek().DefinitionLevel() < level
}

// skip passes over the null that each column has for a node that is null or empty.
func (n *node) skip() {
	for _, c := range n.columns {
		c.take()
	}
}

func (n *node) appendFields(out []byte) []byte {
	out = append(out, '{')
	for i, field := range n.children {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, field.key...)
		out = field.appendTo(out)
	}
	return append(out, '}')
}

// appendElements appends what is between the brackets of a list or a map.
func (n *node) appendElements(out []byte) []byte {
	if n.isAbsentAt(n.filled) {
		n.skip()
		return out
	}
	for {
		start := len(out)
		out = n.children[0].appendTo(out)
		if n.kind == mapNode {
			if out[start] != '"' { // a key of JSON is a string
				out = appendText(out[:start], bytes.Clone(out[start:]))
			}
			out = append(out, ':')
			out = n.children[1].appendTo(out)
		}
		if n.columns[0].peek().RepetitionLevel() != n.repeats {
			return out
		}
		out = append(out, ',')
	}
}
