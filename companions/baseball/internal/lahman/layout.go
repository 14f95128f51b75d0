package lahman

import (
	"fmt"
	"slices"
	"strings"
)

// A Layout has the position of each of a table's columns that a source has, by the column's name.
type Layout map[string]int

// Has tells whether the source has a column.
func (l Layout) Has(c Column) bool {
	_, ok := l[c.Name]
	return ok
}

// Locate finds the table's columns among the names that a source has.
func (t Table) Locate(names []string) (Layout, error) {
	layout := Layout{}
	for _, column := range t.Columns {
		at := slices.IndexFunc(names, column.hasName)
		switch {
		case at < 0 && column.MayBeAbsent:
			continue
		case at < 0:
			return nil, fmt.Errorf("the column %s is missing; there are %.200q", column.Name, strings.Join(names, ","))
		case slices.ContainsFunc(names[at+1:], column.hasName):
			return nil, fmt.Errorf("the column %s is there twice", column.Name)
		}
		layout[column.Name] = at
	}
	return layout, nil
}

func (c Column) hasName(name string) bool {
	name = strings.TrimSpace(name)
	return strings.EqualFold(name, c.Name) || c.Alias != "" && strings.EqualFold(name, c.Alias)
}
