package kafka

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"
)

// The rest of this package is tested through the commands, in cli and e2e.

func TestRecordsThatExpireAheadOfARunningConsumerAreLost(t *testing.T) {
	var lost [][2]int64
	guard := newOffsetGuard("t", kadm.TopicID{}, func(_ int32, first, end int64) {
		lost = append(lost, [2]int64{first, end})
	})
	fetch := func(oldest int64, offsets ...int64) {
		partition := kgo.FetchPartition{LogStartOffset: oldest}
		for _, offset := range offsets {
			partition.Records = append(partition.Records, &kgo.Record{Offset: offset})
		}
		guard.advance(kgo.Fetches{{Topics: []kgo.FetchTopic{{Partitions: []kgo.FetchPartition{partition}}}}})
	}
	fetch(0, 0, 1)
	fetch(2, 2)   // What has been read may expire.
	fetch(2, 6)   // An aborted transaction leaves a gap.
	fetch(10, 12) // 7, 8 and 9 have expired.
	fetch(10, 13)
	if diff := cmp.Diff([][2]int64{{7, 10}}, lost); diff != "" {
		t.Errorf("lost offsets (-want +got):\n%s", diff)
	}
}
