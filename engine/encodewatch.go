package engine

import (
	"encoding/binary"
	"encoding/json"
	"slices"
)

// The detail of a watched graph is encoded as:
//
//   - the length of a savedWatch as a uvarint, and its JSON;
//   - for each user id, the two degrees that its growth is measured from, 32 bits each;
//   - to the end, the actor's and the target's id of each edge that came in the current second, 32 bits each.
const encodedPair = 8

// A savedWatch is the part of a watch that does not depend on ids. Names are bytes, since they need not be UTF-8.
type savedWatch struct {
	Clock        int64          `json:"clock"`
	Payments     int            `json:"payments"`
	Low          Median         `json:"low"`
	High         Median         `json:"high"`
	CameUsers    int            `json:"came_users"`
	ExpiredUsers int            `json:"expired_users"`
	ExpiredEdges int            `json:"expired_edges"`
	Leaders      [4]savedLeader `json:"expired_leaders"`
	GrowthSince  [2]int64       `json:"growth_since"`
	Evictions    []savedEvent   `json:"evictions"`
	Ignored      []savedEvent   `json:"ignored"`
}

type savedLeader struct {
	Name  []byte `json:"name,omitempty"`
	Edges int    `json:"edges,omitempty"`
	Paid  int    `json:"paid,omitempty"`
}

type savedEvent struct {
	Actor   []byte  `json:"actor"`
	Target  []byte  `json:"target"`
	Time    int64   `json:"time"`
	Clock   int64   `json:"clock"`
	Line    int64   `json:"line,omitempty"`
	Outcome Outcome `json:"outcome,omitempty"`
}

func (w *watch) estimateSize(users int) int {
	const typicalEvent = 150
	return 2*ringSize*typicalEvent + encodedPair*(users+len(w.changed))
}

// encode returns the detail of a graph with so many user ids.
func (w *watch) encode(users int) []byte {
	le := binary.LittleEndian
	recent, _ := json.Marshal(w.saved()) // it has only numbers and bytes
	buf := appendSized(make([]byte, 0, w.estimateSize(users)), recent)
	for id := range users {
		for _, base := range w.base {
			var degree uint32
			if id < len(base) {
				degree = base[id]
			}
			buf = le.AppendUint32(buf, degree)
		}
	}
	for _, e := range w.changed {
		buf = le.AppendUint32(buf, uint32(e.actor))
		buf = le.AppendUint32(buf, uint32(e.target))
	}
	return buf
}

// decode takes what encode has written into a watch that has just begun. ids has each user's new id, by the saved one.
func (w *watch) decode(data []byte, ids []userID) (ok bool) {
	le := binary.LittleEndian
	var saved savedWatch
	recent, rest, ok := cutSized(data)
	if !ok || json.Unmarshal(recent, &saved) != nil || !w.restore(&saved) {
		return false
	}
	if len(rest) < encodedPair*len(ids) || len(rest)%encodedPair != 0 {
		return false
	}
	for _, id := range ids {
		if id != noUser {
			w.base[0][id] = le.Uint32(rest)
			w.base[1][id] = le.Uint32(rest[4:])
		}
		rest = rest[encodedPair:]
	}
	for record := range slices.Chunk(rest, encodedPair) {
		actor, target := int64(le.Uint32(record)), int64(le.Uint32(record[4:]))
		if max(actor, target) >= int64(len(ids)) || ids[actor] == noUser || ids[target] == noUser {
			return false
		}
		w.changed = append(w.changed, pair{ids[actor], ids[target]})
	}
	return true
}

func (w *watch) saved() savedWatch {
	s := &w.second
	saved := savedWatch{
		Clock:        int64(s.Clock),
		Payments:     s.Payments,
		Low:          s.Low,
		High:         s.High,
		CameUsers:    s.Came.Users,
		ExpiredUsers: s.Expired.Users,
		ExpiredEdges: s.Expired.Edges,
		GrowthSince:  [2]int64{int64(w.since[0]), int64(w.since[1])},
		Evictions:    w.evictions.saved(),
		Ignored:      w.ignored.saved(),
	}
	for i, leader := range w.expired {
		saved.Leaders[i] = savedLeader{Name: []byte(leader.Name), Edges: leader.Edges, Paid: leader.Paid}
	}
	return saved
}

func (w *watch) restore(saved *savedWatch) (ok bool) {
	for i, leader := range saved.Leaders {
		w.expired[i] = Leader{Name: string(leader.Name), Edges: leader.Edges, Paid: leader.Paid}
	}
	w.second = Second{
		Clock:    Time(saved.Clock),
		Payments: saved.Payments,
		Low:      saved.Low,
		High:     saved.High,
		Came:     Change{Users: saved.CameUsers},
		Expired:  Change{Users: saved.ExpiredUsers, Edges: saved.ExpiredEdges, Leader: w.expired[0]},
	}
	w.since = [2]Time{Time(saved.GrowthSince[0]), Time(saved.GrowthSince[1])}
	return w.evictions.restore(saved.Evictions) && w.ignored.restore(saved.Ignored)
}

// maxSavedNames bounds the bytes of the names that are saved with a ring, since one name may be huge.
const maxSavedNames = 256 << 10

// saved returns the events, newest first.
func (r *ring) saved() (events []savedEvent) {
	size := 0
	for e := range r.newestFirst {
		size += len(e.actor.long) + len(e.target.long)
		if size > maxSavedNames {
			break
		}
		events = append(events, savedEvent{
			Actor:   []byte(e.actor.String()),
			Target:  []byte(e.target.String()),
			Time:    int64(e.time),
			Clock:   int64(e.clock),
			Line:    e.line,
			Outcome: e.outcome,
		})
	}
	return events
}

func (r *ring) restore(events []savedEvent) (ok bool) {
	for _, e := range slices.Backward(events) {
		if len(e.Actor) == 0 || len(e.Target) == 0 || e.Outcome > Ahead {
			return false
		}
		*r.push() = event{
			actor:   nameOf(e.Actor),
			target:  nameOf(e.Target),
			time:    Time(e.Time),
			clock:   Time(e.Clock),
			line:    e.Line,
			outcome: e.Outcome,
		}
	}
	return true
}

// nameOf returns the name with a text that is not empty.
func nameOf(text []byte) (n name) {
	n.key.set(slices.Clip(text))
	if n.key.long() {
		n.long = string(text)
	}
	return n
}
