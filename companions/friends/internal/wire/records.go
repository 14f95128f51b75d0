// Package wire converts between the rules' types and the protobuf messages in proto/.
package wire

import (
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"friends/internal/pb"
	"friends/internal/rules"
)

// EncodeMeeting returns the value of a meeting's Kafka record.
func EncodeMeeting(m rules.Meeting) []byte {
	return encode(&pb.Meeting{
		User1: new(int64(m.User1)),
		User2: new(int64(m.User2)),
		Start: &timestamppb.Timestamp{Seconds: m.Start},
		End:   &timestamppb.Timestamp{Seconds: m.End},
		Place: toPoint(m.Place),
	})
}

// DecodeMeeting returns the valid meeting in a record's value, or what is wrong with it.
func DecodeMeeting(value []byte) (rules.Meeting, *rules.Invalid) {
	var msg pb.Meeting
	var problem string
	switch err := proto.Unmarshal(value, &msg); {
	case err != nil:
		problem = "it is not a friends.v1.Meeting in protobuf"
	case msg.User1 == nil || msg.User2 == nil:
		problem = "it lacks a user"
	case !msg.GetStart().IsValid() || !msg.GetEnd().IsValid():
		problem = "its start or end is missing, or outside the years 1 to 9999"
	case msg.GetPlace() == nil:
		problem = "it lacks a place"
	}
	if problem != "" {
		return rules.Meeting{}, &rules.Invalid{Reason: rules.Unparsable, Detail: problem}
	}
	m := rules.Meeting{
		User1: rules.UserID(msg.GetUser1()),
		User2: rules.UserID(msg.GetUser2()),
		Span:  rules.Span{Start: msg.GetStart().GetSeconds(), End: msg.GetEnd().GetSeconds()},
		Place: fromPoint(msg.GetPlace()),
	}
	return m, m.Check(time.Now())
}

// UsersIn returns the users whom a record's value names, even if it is no valid meeting.
func UsersIn(value []byte) []rules.UserID {
	var msg pb.Meeting
	_ = proto.Unmarshal(value, &msg) // A damaged value may still begin with its users.
	var users []rules.UserID
	for _, user := range []*int64{msg.User1, msg.User2} {
		if user != nil {
			users = append(users, rules.UserID(*user))
		}
	}
	return users
}

// EncodePerson returns a person's stored record. The id is not in it, but in its key.
func EncodePerson(p rules.Person) []byte {
	msg := &pb.Person{
		Friends:  convert(p.Friends, func(id rules.UserID) int64 { return int64(id) }),
		Places:   convert(p.Places, toPoint),
		Invented: p.Invented,
	}
	if p.Home != nil {
		msg.Home = toPoint(*p.Home)
	}
	return encode(msg)
}

// DecodePerson reverses EncodePerson.
func DecodePerson(id rules.UserID, record []byte) (rules.Person, error) {
	var msg pb.Person
	if err := proto.Unmarshal(record, &msg); err != nil {
		return rules.Person{}, fmt.Errorf("the record of person %d is not a friends.v1.Person: %w", id, err)
	}
	p := rules.Person{
		ID:       id,
		Friends:  convert(msg.GetFriends(), func(id int64) rules.UserID { return rules.UserID(id) }),
		Places:   convert(msg.GetPlaces(), fromPoint),
		Invented: msg.GetInvented(),
	}
	if msg.GetHome() != nil {
		p.Home = new(fromPoint(msg.GetHome()))
	}
	return p, nil
}

// Unlist returns a person's record without some users among its friends, and reports whether it had any.
// It keeps fields that this program does not know. A record that does not parse lists no one.
func Unlist(record []byte, users []rules.UserID) (result []byte, changed bool) {
	var msg pb.Person
	if err := proto.Unmarshal(record, &msg); err != nil {
		return record, false
	}
	listed := len(msg.GetFriends())
	msg.Friends = slices.DeleteFunc(msg.Friends, func(id int64) bool {
		return slices.Contains(users, rules.UserID(id))
	})
	if len(msg.GetFriends()) == listed {
		return record, false
	}
	return encode(&msg), true
}

// encode never returns nil, which a database would take for no value.
func encode(msg proto.Message) []byte {
	data, err := proto.MarshalOptions{}.MarshalAppend([]byte{}, msg)
	if err != nil {
		panic(err) // Only a string can fail to marshal, and these messages have none.
	}
	return data
}

func toPoint(p rules.Point) *pb.Point   { return &pb.Point{Lat: p.Lat, Lng: p.Lng} }
func fromPoint(p *pb.Point) rules.Point { return rules.Point{Lat: p.GetLat(), Lng: p.GetLng()} }

func convert[From, To any](from []From, f func(From) To) []To {
	to := slices.Grow([]To(nil), len(from))
	for _, x := range from {
		to = append(to, f(x))
	}
	return to
}
