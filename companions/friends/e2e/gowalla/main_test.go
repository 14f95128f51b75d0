package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"friends/internal/rules"
)

func TestFriendsMeetWhileTheirCheckInsOverlap(t *testing.T) {
	bar := rules.Point{Lat: 1, Lng: 2}
	d := dataset{
		places:  map[placeID]rules.Point{7: bar, 8: {}},
		friends: map[rules.UserID][]rules.UserID{1: {2}, 2: {1}},
		checkIns: []checkIn{
			{user: 2, place: 7, time: 600},
			{user: 1, place: 7, time: 0},
			{user: 3, place: 7, time: 300},              // a stranger
			{user: 1, place: 7, time: 600 + rules.Hour}, // too late
			{user: 1, place: 8, time: 600},              // elsewhere
		},
	}
	want := []rules.Meeting{{User1: 1, User2: 2, Span: rules.Span{Start: 600, End: rules.Hour}, Place: bar}}
	if diff := cmp.Diff(want, d.meetings()); diff != "" {
		t.Error(diff)
	}
	first := rules.Person{ID: 1, Friends: []rules.UserID{2}, Places: []rules.Point{bar}}
	if diff := cmp.Diff(first, d.people()[0]); diff != "" {
		t.Error(diff)
	}
}
