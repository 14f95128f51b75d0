package store

import "friends/internal/rules"

// A Bucket is a fixed stretch of seven days, counted from 1970. Visits are cut at the edges of
// buckets, so any week lies in at most two, and time together over all history is the sum of the
// time together in each.
type Bucket int64

// Buckets returns the buckets that a span touches, in order.
func Buckets(s rules.Span) []Bucket {
	var buckets []Bucket
	for b := Bucket(rules.FloorDiv(s.Start, rules.Week)); b.Span().Start < s.End; b++ {
		buckets = append(buckets, b)
	}
	return buckets
}

// Span returns the seven days of the bucket.
func (b Bucket) Span() rules.Span {
	return rules.Span{Start: int64(b) * rules.Week, End: int64(b+1) * rules.Week}
}

// A Diary is one user's visits, by bucket.
type Diary map[Bucket][]rules.Visit

// Diaries enters each meeting in the diaries of both its users.
func Diaries(meetings []rules.Meeting) map[rules.UserID]Diary {
	diaries := make(map[rules.UserID]Diary)
	enter := func(user, friend rules.UserID, m rules.Meeting) {
		if diaries[user] == nil {
			diaries[user] = make(Diary)
		}
		for _, b := range Buckets(m.Span) {
			visit := rules.Visit{Friend: friend, Span: m.Within(b.Span()), Place: m.Place}
			diaries[user][b] = append(diaries[user][b], visit)
		}
	}
	for _, m := range meetings {
		enter(m.User1, m.User2, m)
		enter(m.User2, m.User1, m)
	}
	return diaries
}

// Cut returns the parts of the visits that lie in a span. It overwrites its argument.
func Cut(visits []rules.Visit, to rules.Span) []rules.Visit {
	cut := visits[:0]
	for _, v := range visits {
		v.Span = v.Within(to)
		if v.Seconds() > 0 {
			cut = append(cut, v)
		}
	}
	return cut
}
