package patterns

import (
	"fmt"

	"paygraph/internal/text"
)

func mayFanOut(s *search, n int) bool { return s.pairs(s.u, out) >= n }

// fanOut holds when the payer has at least n distinct payees.
func fanOut(s *search, _ int) (string, []payment) {
	return fmt.Sprintf("%s paid %s, in %s", s.label(s.u), text.Count(s.pairs(s.u, out), "user"), s.volume(s.u, out)), s.oneOfEach(s.u, out)
}
