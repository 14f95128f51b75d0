package wire_test

import (
	"math"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"friends/internal/pb"
	"friends/internal/rules"
	"friends/internal/wire"
)

func TestDecodeMeetingTellsZeroFromMissing(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*pb.Meeting)
		want   rules.Reason
	}{
		"user 0 at 0°N 0°E in 1970": {func(*pb.Meeting) {}, ""},
		"empty":                     {func(m *pb.Meeting) { m.Reset() }, rules.Unparsable},
		"no user":                   {func(m *pb.Meeting) { m.User1 = nil }, rules.Unparsable},
		"no start":                  {func(m *pb.Meeting) { m.Start = nil }, rules.Unparsable},
		"no place":                  {func(m *pb.Meeting) { m.Place = nil }, rules.Unparsable},
		"a length that overflows":   {func(m *pb.Meeting) { m.Start.Seconds = math.MinInt64 }, rules.Unparsable},
		"within one second": {
			func(m *pb.Meeting) { m.End = &timestamppb.Timestamp{Nanos: 5e8} }, rules.NoDuration,
		},
		"in the year 8307": {
			func(m *pb.Meeting) { m.Start.Seconds, m.End.Seconds = 2e11, 2e11+1 }, rules.InTheFuture,
		},
		"infinitely far": {func(m *pb.Meeting) { m.Place.Lng = math.Inf(1) }, rules.OffTheGlobe},
	} {
		m := &pb.Meeting{
			User1: new(int64(0)), User2: new(int64(1)),
			Start: &timestamppb.Timestamp{}, End: &timestamppb.Timestamp{Seconds: 1}, Place: &pb.Point{},
		}
		c.change(m)
		value, err := proto.Marshal(m)
		if err != nil {
			t.Fatal(err)
		}
		var got rules.Reason
		if _, invalid := wire.DecodeMeeting(value); invalid != nil {
			got = invalid.Reason
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
