package patterns_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"paygraph/internal/analysis/patterns"
	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

// unreadable stands for the cents of an amount that cannot be read.
const unreadable = -1

type payment struct {
	actor, target string
	second, cents int
	currency, id  string
	line          int64
}

func (p payment) amount() string {
	if p.cents == unreadable {
		return ""
	}
	return fmt.Sprintf("%d.%02d", p.cents/100, p.cents%100)
}

func (p payment) String() string {
	details := fmt.Sprintf(`, "amount": %q, "currency": %q, "id": %q}`, p.amount(), p.currency, p.id)
	return strings.Replace(fixture.Payment(p.second, p.actor, p.target), "}", details, 1)
}

func (p payment) carriesOn(earlier payment) bool {
	switch {
	case p.actor != earlier.target || p.second <= earlier.second || p.cents == 0 || earlier.cents == 0:
		return false
	case p.cents == unreadable || earlier.cents == unreadable || p.currency != earlier.currency:
		return true
	}
	return 80*earlier.cents <= 100*p.cents && 100*p.cents <= 125*earlier.cents
}

func (p payment) followsInARing(earlier payment) bool { return p.actor == earlier.target }

// A model is the payments in a window, and the rules as the manual words them.
type model []payment

func (m model) where(keep func(payment) bool) model {
	return slices.DeleteFunc(slices.Clone(m), func(p payment) bool { return !keep(p) })
}

func (m model) pairs() int {
	set := map[[2]string]bool{}
	for _, p := range m {
		set[[2]string{p.actor, p.target}] = true
	}
	return len(set)
}

// isClosedChain reports whether some payments lead back to the first payer through 3 distinct accounts or more.
func (m model) isClosedChain(follows func(later, earlier payment) bool) bool {
	payers := map[string]bool{}
	for i, p := range m {
		payers[p.actor] = true
		if i > 0 && !follows(p, m[i-1]) {
			return false
		}
	}
	return len(m) >= 3 && len(payers) == len(m) && m[0].actor == m[len(m)-1].target
}

// closes tries every way to go on from a path until it has so many payments, and then every start among them.
func (m model) closes(path model, length int, follows func(later, earlier payment) bool) bool {
	last := path[len(path)-1]
	if len(path) == length {
		for start := range path {
			if last.target == path[0].actor && slices.Concat(path[start:], path[:start]).isClosedChain(follows) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(m, func(p payment) bool {
		return p.actor == last.target && m.closes(append(path, p), length, follows)
	})
}

// shortest returns the fewest accounts in a closed chain that has a payment, or nothing if that is more than n.
func (m model) shortest(p payment, n int, follows func(later, earlier payment) bool) []string {
	for length := 3; length <= n; length++ {
		if m.closes(model{p}, length, follows) {
			return []string{fmt.Sprint("through ", length)}
		}
	}
	return nil
}

// gatherers returns the accounts for which scatter-gather holds after a payment.
func (m model) gatherers(last payment, n int) []string {
	middles := map[[2]string]map[string]bool{} // by source and sink
	var withLast [][2]string
	for _, first := range m {
		for _, second := range m {
			ends := [2]string{first.actor, second.target}
			if ends[0] == ends[1] || !second.carriesOn(first) {
				continue
			}
			if middles[ends] == nil {
				middles[ends] = map[string]bool{}
			}
			middles[ends][first.target] = true
			if first == last || second == last {
				withLast = append(withLast, ends)
			}
		}
	}
	sinks := map[string]bool{}
	for _, ends := range withLast {
		if len(middles[ends]) >= n {
			sinks[ends[1]] = true
		}
	}
	return slices.Sorted(maps.Keys(sinks))
}

// passes reports whether pass-through holds for a user.
func (m model) passes(user, currency string, n int) bool {
	m = m.where(func(p payment) bool { return p.currency == currency && p.cents != unreadable })
	var received, sent int
	earliest := math.MaxInt
	for _, p := range m.where(func(p payment) bool { return p.target == user }) {
		received += p.cents
		earliest = min(earliest, p.second)
	}
	for _, p := range m.where(func(p payment) bool { return p.actor == user && p.second >= earliest }) {
		sent += p.cents
	}
	return received >= 100*n && 10*sent >= 9*received && sent <= received
}

func userIf(holds bool, user string) []string {
	if !holds {
		return nil
	}
	return []string{user}
}

// verdicts returns the users about whom a rule holds after a payment. A chain may have several starts, so for that
// it returns the length.
func (m model) verdicts(kind query.Kind, last payment, n int) []string {
	switch kind {
	case query.FanIn:
		return userIf(m.where(func(p payment) bool { return p.target == last.target }).pairs() >= n, last.target)
	case query.FanOut:
		return userIf(m.where(func(p payment) bool { return p.actor == last.actor }).pairs() >= n, last.actor)
	case query.Cycle:
		return m.shortest(last, n, payment.carriesOn)
	case query.Ring:
		return m.shortest(last, n, payment.followsInARing)
	case query.ScatterGather:
		return m.gatherers(last, n)
	default:
		sentLater := slices.ContainsFunc(m, func(p payment) bool {
			isInTheCurrency := p.currency == last.currency && p.cents != unreadable
			return isInTheCurrency && p.actor == last.target && p.second > last.second
		})
		return append(
			userIf(m.passes(last.actor, last.currency, n), last.actor),
			userIf(sentLater && m.passes(last.target, last.currency, n), last.target)...)
	}
}

// repeatOf returns what a repeat has in common with a finding, and the cents that it must double.
func repeatOf(kind query.Kind, user string, p payment) (subject string, cents int) {
	switch kind {
	case query.FanIn, query.FanOut:
		return fmt.Sprintln(kind, user), 0
	case query.Cycle, query.Ring:
		return fmt.Sprintln(kind, p.actor, p.target, p.currency), max(0, p.cents)
	default:
		return fmt.Sprintln(kind, user, p.currency), max(0, p.cents)
	}
}

// expected returns the model's findings in a feed, each as its line, its kind and its verdict.
func expected(feed []payment, o patterns.Options) (all []string) {
	type report struct{ clock, cents int }
	reported := map[string]report{}
	var window model
	clock := -1000
	for _, p := range feed {
		clock = max(clock, p.second)
		if clock-p.second >= 60 {
			continue
		}
		window = append(window.where(func(q payment) bool { return clock-q.second < 60 }), p)
		for i, kind := range query.Kinds {
			for _, verdict := range window.verdicts(kind, p, o.N[i]) {
				subject, cents := repeatOf(kind, verdict, p)
				last, isRepeat := reported[subject]
				hasCooled := clock-last.clock >= int(o.Cooldown/time.Second)
				if !isRepeat || hasCooled || cents > 0 && cents >= 2*last.cents {
					reported[subject] = report{clock, cents}
					all = append(all, fmt.Sprint(p.line, " ", kind, " ", verdict))
				}
			}
		}
	}
	return all
}

// randomFeed returns payments among a few users. Some are out of order, and a rare gap empties the window.
// With the most users, the first is a hub that both pays and is paid.
func randomFeed(r *rand.Rand, hasAmounts bool) (feed []payment) {
	users := []int{6, 12, 25, 40}[r.IntN(4)]
	hasHub := users == 40
	// Some of the long names just fit in an account's array, and some do not.
	name := func(i int) string { return fmt.Sprint(strings.Repeat("u", 1+25*(i%2)), i) }
	now := 0
	for len(feed) < 250 {
		actor := r.IntN(users)
		target := (actor + 1 + r.IntN(users-1)) % users
		if hasHub && actor != 0 && target != 0 {
			switch r.IntN(3) {
			case 0:
				actor = 0
			case 1:
				target = 0
			}
		}
		p := payment{
			actor:  name(actor),
			target: name(target),
			second: now,
			cents:  unreadable,
			line:   int64(len(feed) + 1),
		}
		if hasAmounts {
			p.cents = []int{unreadable, 0, 7999, 8000, 9000, 10000, 10000, 10000, 12500, 25050}[r.IntN(10)]
			p.currency = []string{"EUR", "EUR", "EUR", "JPY"}[r.IntN(4)]
		}
		if r.IntN(3) > 0 {
			p.id = fmt.Sprint("t-", p.line)
		}
		if r.IntN(6) == 0 {
			p.second -= r.IntN(80)
		}
		feed = append(feed, p)
		if hasHub {
			now += r.IntN(2)
		} else {
			now += r.IntN(4)
		}
		if r.IntN(200) == 199 {
			now += 200
		}
	}
	return feed
}
