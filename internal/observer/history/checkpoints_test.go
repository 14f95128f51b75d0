package history

import "testing"

// A rewind reads from one checkpoint to the next, so the widest gap is its cost.
func TestCheckpointsStayFewAndEvenlySpreadHoweverLongTheRun(t *testing.T) {
	for _, limits := range []Limits{DefaultLimits, UnviewedLimits} {
		h := History{limits: limits, spacing: limits.Spacing, inputs: 1}
		most := limits.Checkpoints + int(limits.Recent/limits.Spacing)
		for ; h.bytes < 10<<30; h.bytes += limits.Spacing {
			h.checkpoints = append(h.checkpoints, checkpoint{bytes: h.bytes})
			h.thin()
			if len(h.checkpoints) > most {
				t.Fatalf("%+v: %d checkpoints after %d bytes, want at most %d",
					limits, len(h.checkpoints), h.bytes, most)
			}
			widest := max(limits.Spacing, 3*h.bytes/int64(limits.Checkpoints))
			for i := 1; i < len(h.checkpoints); i++ {
				if gap := h.checkpoints[i].bytes - h.checkpoints[i-1].bytes; gap > widest {
					t.Fatalf("%+v: a gap of %d in %d bytes, want at most %d", limits, gap, h.bytes, widest)
				}
			}
		}
	}
}
