package cli_test

import (
	"fmt"
	"testing"
	"time"
)

// meetingLine returns a meeting of two users that lasts some hours.
func meetingLine(user1, user2 int, end time.Time, hours int) string {
	start := end.Add(-time.Duration(hours) * time.Hour)
	return fmt.Sprintf(`{"user1": %d, "user2": %d, "start": %q, "end": %q, "lat": 0, "lng": 0}`+"\n",
		user1, user2, start.Format(time.RFC3339), end.Format(time.RFC3339))
}

func TestAMeetingInTheFutureChangesNoAnswer(t *testing.T) {
	inSampleFolder(t)
	expect(t, loadSample, 0)
	misdated := meetingLine(1, 2, time.Now().AddDate(54, 0, 0), 700)
	contains(t, friends(t, "load --store f.db -", misdated).stderr, "ends over a day from now", "1 invalid")
	_, ask := serve(t, "--store f.db")
	checkSampleAnswers(t, ask)

	fastClock := meetingLine(1, 2, time.Now().Add(23*time.Hour), 1)
	contains(t, friends(t, "load --store f.db -", fastClock).stderr, "1 meeting stored")
}

func TestAMisspeltFriendsKeyWipesNoList(t *testing.T) {
	inSampleFolder(t)
	expect(t, loadSample, 0)
	r := friends(t, "load --store f.db --people -", `{"id": 1, "friend": [2, 3]}`)
	if r.code != 1 {
		t.Errorf("exit %d, want 1", r.code)
	}
	contains(t, r.stderr, `stdin:1: not a person: it has the unknown key "friend" and no "friends"`)

	for _, line := range []string{
		`{"id": 5}`,
		`{"ID": 5, "Home": null, "places": []}`,
		`{"id": 5, "name": "Bo", "friends": []}`,
		`{"id": 5, "name": "Bo", "Friends": null}`,
	} {
		contains(t, friends(t, "load --store f.db --people -", line).stderr, "1 person;")
	}
	_, ask := serve(t, "--store f.db")
	checkSampleAnswers(t, ask)
}
