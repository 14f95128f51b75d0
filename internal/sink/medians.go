package sink

import (
	"slices"
	"strconv"

	"paygraph/engine"
	"paygraph/internal/batch"
	"paygraph/internal/monitor"
	"paygraph/internal/pipeline"
)

// Medians returns the sink that writes the median after each payment, one a line.
func Medians(file *File, _ *monitor.Monitor) pipeline.Observer {
	m := &medians{file: file}
	m.format(0)
	return m
}

// The median seldom changes, so the text of the last one is kept.
type medians struct {
	pipeline.Base
	file *File
	last engine.Median
	line [16]byte // the longest is "2147483647.50\n"
	size int
	buf  []byte
}

func (m *medians) Applied(step batch.Rows) error {
	m.buf = slices.Grow(m.buf[:0], step.Len()*len(m.line))
	buf, n := m.buf[:cap(m.buf)], 0
	outcomes := step.Outcomes[step.From:step.To]
	for i, median := range step.Medians[step.From:step.To] {
		if !outcomes[i].IsPayment() {
			continue
		}
		if median != m.last {
			m.format(median)
		}
		*(*[16]byte)(buf[n:]) = m.line // copying a fixed size needs no call
		n += m.size
	}
	m.file.Put(buf[:n])
	return nil
}

func (m *medians) format(median engine.Median) {
	line := strconv.AppendUint(m.line[:0], uint64(median/2), 10)
	line = append(line, '.', '0'+5*byte(median%2), '0', '\n')
	m.last = median
	m.size = len(line)
}
