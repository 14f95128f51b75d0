package parquet

import (
	"slices"
	"strings"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// A node is a part of a row, as JSON has it.
//
// Parquet stores only the leaves. Each value has a definition level, which says how far down its path is not null or
// empty, and a repetition level, which says in which list on that path it begins a new element.
type node struct {
	kind     kind
	name     string    // in its struct
	key      []byte    // that name in JSON, with its colon
	children []*node   // the fields of a struct, the element of a list, or the key and the value of a map
	columns  []*column // all the leaves under it

	defined int // the definition level from which it is not null
	filled  int // and from which a list or a map is not empty
	repeats int // the repetition level of each of its elements but the first
}

type kind uint8

const (
	leafNode kind = iota
	structNode
	listNode
	mapNode
)

func newNode(k kind, defined int, children ...*node) *node {
	n := &node{kind: k, defined: defined, children: children}
	n.gatherColumns()
	return n
}

func (n *node) gatherColumns() {
	n.columns = nil
	for _, child := range n.children {
		n.columns = append(n.columns, child.columns...)
	}
}

// repeating returns a list or a map with an element for each time that a part of the schema is repeated.
func repeating(k kind, defined int, repeated *pq.Column, children ...*node) *node {
	n := newNode(k, defined, children...)
	n.filled = repeated.MaxDefinitionLevel()
	n.repeats = repeated.MaxRepetitionLevel()
	return n
}

// fieldOf returns the node for a part of the schema.
func fieldOf(c *pq.Column) *node {
	if c.Repeated() {
		return repeating(listNode, 0, c, valueOf(c))
	}
	return valueOf(c)
}

// valueOf is fieldOf for one occurrence of a part that may be repeated.
func valueOf(c *pq.Column) *node {
	defined := c.MaxDefinitionLevel()
	if c.Leaf() {
		return &node{kind: leafNode, defined: defined, columns: []*column{newColumn(c)}}
	}
	if len(c.Columns()) != 1 || !c.Columns()[0].Repeated() {
		return structOf(c)
	}
	repeated := c.Columns()[0]
	inner := repeated.Columns()
	switch annotation(c.Type()).(type) {
	case *format.ListType:
		// Old writers repeat the element itself. The format's rules tell that by its shape and its name.
		isElement := len(inner) != 1 || inner[0].Repeated() ||
			repeated.Name() == "array" || repeated.Name() == c.Name()+"_tuple"
		if isElement {
			return repeating(listNode, defined, repeated, valueOf(repeated))
		}
		return repeating(listNode, defined, repeated, valueOf(inner[0]))
	case *format.MapType:
		if len(inner) == 2 && inner[0].Leaf() && !inner[0].Repeated() {
			return repeating(mapNode, defined, repeated, valueOf(inner[0]), fieldOf(inner[1]))
		}
	}
	return structOf(c)
}

func structOf(c *pq.Column) *node {
	var fields []*node
	for _, child := range c.Columns() {
		field := fieldOf(child)
		field.name = child.Name()
		field.key = append(appendText(nil, []byte(field.name)), ':')
		fields = append(fields, field)
	}
	return newNode(structNode, c.MaxDefinitionLevel(), fields...)
}

// choose marks the columns that a path inside the node may lead to, and reports whether there are any.
func (n *node) choose(path string) (found bool) {
	switch {
	case path == "", n.kind == leafNode, n.kind == mapNode: // a string may hold JSON, and a map any key
		for _, c := range n.columns {
			c.chosen = true
		}
		return true
	case n.kind == listNode:
		step, rest, _ := strings.Cut(path, ".")
		if strings.Trim(step, "0123456789") == "" {
			path = rest
		}
		return n.children[0].choose(path)
	}
	for _, field := range n.children {
		size := len(field.name) // which may have dots of its own
		startsWithName := len(path) >= size && strings.EqualFold(path[:size], field.name)
		leadsThere := startsWithName && (len(path) == size || path[size] == '.')
		if leadsThere && field.choose(strings.TrimPrefix(path[size:], ".")) {
			found = true
		}
	}
	return found
}

// prune drops the parts that have no chosen column, and reports whether any is left.
func (n *node) prune() bool {
	if n.kind == leafNode || n.kind == mapNode { // a map is read whole or not at all
		return !slices.ContainsFunc(n.columns, func(c *column) bool { return !c.chosen })
	}
	n.children = slices.DeleteFunc(n.children, func(child *node) bool { return !child.prune() })
	n.gatherColumns()
	return len(n.children) > 0
}

// paths returns what a flag would call each value in the node, which is itself at a path.
func (n *node) paths(at string) (paths []string) {
	switch n.kind {
	case leafNode:
		return []string{at}
	case mapNode:
		return []string{at + ".KEY"}
	case listNode:
		return n.children[0].paths(at + ".0")
	case structNode:
		for _, field := range n.children {
			paths = append(paths, field.paths(strings.TrimPrefix(at+"."+field.name, "."))...)
		}
	}
	return paths
}
