package feed

import (
	"time"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/source"
)

// An InputStatus is how one input of a merged feed is doing.
type InputStatus struct {
	Name      string
	Partition bool // of a topic
	source.Status

	Ended      bool
	HasLine    bool
	PassedOver bool // it had no line for the longest wait, and the merge goes on without it
	Holding    bool // lines of other inputs wait until this one speaks

	Lines  int64       // merged so far
	Clock  engine.Time // of the newest payment among them; zero before the first
	Passed int64       // how often a wait for it ran out, in this process
}

// describeEvery is how often a merge that does not wait tells of each input.
const describeEvery = 100 * time.Millisecond

// finish fills in all of a merged block but its lines and events.
func (m *merger) finish(b *Block) {
	m.dropRetired()
	b.Hash()
	b.After = m.cursor()
	b.Provisional = m.provisional
	b.HalfLine = false
	b.Missing = m.options.Follow
	b.Unreachable = ""
	b.Done = m.retiredDone
	for _, l := range m.lanes {
		news := l.mergedNews()
		b.Done += news.Done
		b.Behind += news.Behind
		b.Lag += news.Lag
		b.Missing = b.Missing && news.Missing
		b.HalfLine = b.HalfLine || l.half && !l.ended
		if b.Unreachable == "" && news.Unreachable != "" {
			b.Unreachable, b.Server = news.Unreachable, l.input.options.Server
		}
	}
	b.Done = max(0, b.Done)

	b.Inputs = nil
	worthTelling := b.Waiting || b.Last || len(b.Events) > 0 || time.Since(m.describedAt) >= describeEvery
	if m.registry != nil && worthTelling {
		b.Inputs = m.describe()
		m.describedAt = time.Now()
	}
	m.changed = !b.Waiting
}

// mergedNews returns the lane's news, in which the lines that are read and not yet merged count as unread.
func (l *lane) mergedNews() source.Status {
	news := l.sourceStatus
	if b := l.block; b != nil {
		unmerged := int64(len(b.Text)) * int64(b.Len()-l.row()) / int64(b.Len())
		news.Done -= unmerged
		news.Behind += unmerged
	}
	return news
}

func (m *merger) describe() []InputStatus {
	holding := map[*lane]bool{}
	for _, l := range m.needed {
		if len(m.ready) > 0 && l.stalled() {
			holding[l] = true
		}
	}
	inputs := make([]InputStatus, len(m.lanes), len(m.lanes)+len(m.retired))
	for i, l := range m.lanes {
		inputs[i] = l.status()
		inputs[i].Holding = holding[l]
	}
	return append(inputs, m.retired...)
}

func (l *lane) status() InputStatus {
	status := InputStatus{
		Name:       l.input.input.Name(),
		Partition:  l.input.options.Decode.Messages,
		Status:     l.mergedNews(),
		Ended:      l.ended,
		HasLine:    l.hasLine(),
		PassedOver: l.absent,
		Lines:      l.at.lines(),
		Passed:     l.passed,
	}
	if l.at.newest != batch.NoTime {
		status.Clock = l.at.newest
	}
	return status
}
