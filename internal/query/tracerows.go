package query

import (
	"sort"

	"paygraph/internal/text"
)

// A TraceRow is one line of a tree: a branch, or the end of a list of branches that is too long.
type TraceRow struct {
	Prefix string  // the lines of the tree, such as "│  └─ "
	Branch *Branch // nil if the row stands for those that are hidden
	Hidden int     // so many branches, with all that grows from them
}

// More returns the words for a row that has no branch.
func (r TraceRow) More() string { return "and " + text.Number(r.Hidden) + " more" }

// Rows returns the tree under a root in about so many rows at most. If it is larger, each account shows only
// its first few branches, so that every hop can still be seen.
func (b *Branch) Rows(limit int) []TraceRow {
	tooWide := sort.Search(limit+1, func(width int) bool { return len(b.appendRows(nil, "", width)) > limit })
	return b.appendRows(nil, "", max(1, tooWide-1))
}

// appendRows appends the rows under a branch.
// Each account shows up to width branches, and the root three times as many.
func (b *Branch) appendRows(rows []TraceRow, indent string, width int) []TraceRow {
	shown := min(len(b.Branches), width)
	if b.Hops == 0 {
		shown = min(len(b.Branches), 3*width)
	}
	for i := range shown {
		prefix, below := "├─ ", "│  "
		if i == len(b.Branches)-1 {
			prefix, below = "└─ ", "   "
		}
		branch := &b.Branches[i]
		rows = append(rows, TraceRow{Prefix: indent + prefix, Branch: branch})
		rows = branch.appendRows(rows, indent+below, width)
	}
	if hidden := len(b.Branches) - shown; hidden > 0 {
		rows = append(rows, TraceRow{Prefix: indent + "└─ ", Hidden: hidden})
	}
	return rows
}
