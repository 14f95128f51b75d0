package donors

import (
	"slices"
	"strconv"

	"paygraph/internal/hashtable"
	"paygraph/internal/report"
)

// A batch is some gifts in order, and the results of entering them in the books.
type batch struct {
	entries []entry
	donors  []byte // the text that the entries' donors point into

	out      []byte        // a line for each repeat gift
	repeats  int64         // how many lines that is
	tooLarge []report.Line // the gifts that would have made a total overflow
}

// An entry is a copy of a gift, which stays valid after its line is gone.
type entry struct {
	line                 report.Line // without its text
	donor                []byte      // the zip and the name
	to                   *recipient
	year                 uint16
	yearText             [4]byte
	amount               cents
	group                groupKey
	donorHash, groupHash uint32
}

func (b *batch) add(g *gift, to *recipient, line *report.Line) {
	at := len(b.donors)
	b.donors = append(b.donors, g.zip...)
	b.donors = append(b.donors, g.name...)
	donor := b.donors[at:]
	zip, _ := number(g.zip) // parse has checked it
	key := keyOf(to.id, uint32(zip), g.year)
	b.entries = append(b.entries, entry{
		line:      report.Line{Number: line.Number, File: line.File},
		donor:     donor,
		to:        to,
		year:      g.year,
		yearText:  [4]byte(g.yearText),
		amount:    g.amount,
		group:     key,
		donorHash: hashtable.Hash(donor),
		groupHash: key.hash(),
	})
}

// books are the donors and the groups so far.
type books struct {
	percentile Percentile
	firstYears firstYears
	groups     groups
	loaded     uint32 // see preload.go
}

// enter finds a batch's repeat gifts, and writes their lines of output.
func (k *books) enter(b *batch) {
	for run := range slices.Chunk(b.entries, runLength) {
		k.loaded = k.firstYears.preload(run)
		repeats := run[:0]
		for _, e := range run {
			if k.firstYears.isRepeat(e.donor, e.donorHash, e.year) {
				repeats = append(repeats, e)
			}
		}
		k.loaded = k.groups.preload(repeats)
		for i := range repeats {
			k.enterRepeat(&repeats[i], b)
		}
	}
}

func (k *books) enterRepeat(e *entry, b *batch) {
	g := k.groups.find(e.group, e.groupHash)
	if total := g.total + e.amount; max(total, -total) > maxTotal {
		b.tooLarge = append(b.tooLarge, e.line)
		return
	}
	b.repeats++
	g.total += e.amount
	ranked := g.gifts.add(e.amount, k.percentile)
	b.out = appendLine(b.out, e, ranked, g)
}

// appendLine appends recipient|zip5|year|percentile|total|count.
func appendLine(out []byte, e *entry, atPercentile cents, g *group) []byte {
	out = append(out, e.to.text...)
	out = append(out, '|')
	out = append(out, e.donor[:zipDigits]...)
	out = append(out, '|')
	out = append(out, e.yearText[:]...)
	out = append(out, '|')
	out = strconv.AppendInt(out, atPercentile.dollars(), 10)
	out = append(out, '|')
	out = g.total.append(out)
	out = append(out, '|')
	out = strconv.AppendInt(out, int64(g.gifts.count()), 10)
	return append(out, '\n')
}
