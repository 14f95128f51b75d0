package rulestest

import (
	"maps"
	"math"
	"slices"
	"time"

	"friends/internal/rules"
)

// Want returns a user's answers by marking every tick of every meeting. It shares no logic with
// package rules.
func (s Scenario) Want(user rules.UserID) rules.Answers {
	mostSeen := func(user rules.UserID) *rules.Answer { return s.most(user, s.week(), anywhere) }
	mostSeenEver := func(user rules.UserID) *rules.Answer {
		return s.most(user, rules.Span{Start: math.MinInt64, End: math.MaxInt64}, anywhere)
	}
	mutual := func(favourite func(rules.UserID) *rules.Answer) *rules.Answer {
		if mine := favourite(user); mine != nil && favourite(mine.ID).ID == user {
			return mine
		}
		return nil
	}

	own := slices.Clone(s.People[user].Places)
	if home := s.People[user].Home; home != nil {
		own = append(own, *home)
	}
	return rules.Answers{
		MostSeen: mostSeen(user),
		BestFriend: s.most(user, s.week(), func(m rules.Meeting) bool {
			return !slices.ContainsFunc(own, func(place rules.Point) bool { return near(m.Place, place) })
		}),
		Crush:             s.crush(user),
		MutualLove:        mutual(mostSeen),
		MutualLoveAllTime: mutual(mostSeenEver),
	}
}

func (s Scenario) week() rules.Span {
	return rules.Span{Start: s.At.Add(-168 * time.Hour).Unix(), End: s.At.Unix()}
}

// friends returns those who list the user back, lowest id first.
func (s Scenario) friends(user rules.UserID) []rules.UserID {
	return slices.DeleteFunc(slices.Sorted(slices.Values(s.People[user].Friends)), func(id rules.UserID) bool {
		return !slices.Contains(s.People[id].Friends, user)
	})
}

// ticks returns those at which two users were together, in a meeting that counts.
func (s Scenario) ticks(a, b rules.UserID, during rules.Span, counts func(rules.Meeting) bool) map[int64]bool {
	together := make(map[int64]bool)
	for _, m := range s.Meetings {
		if (m.User1 == a && m.User2 == b || m.User1 == b && m.User2 == a) && counts(m) {
			for t := m.Start; t < m.End; t += tick {
				if during.Start <= t && t < during.End {
					together[t] = true
				}
			}
		}
	}
	return together
}

func (s Scenario) most(user rules.UserID, during rules.Span, counts func(rules.Meeting) bool) *rules.Answer {
	var best *rules.Answer
	for _, id := range s.friends(user) {
		seconds := int64(len(s.ticks(user, id, during, counts))) * tick
		if seconds > 0 && (best == nil || seconds > best.Seconds) {
			best = &rules.Answer{ID: id, Seconds: seconds}
		}
	}
	return best
}

func (s Scenario) crush(user rules.UserID) *rules.Answer {
	var best *rules.Answer
	for _, id := range s.friends(user) {
		mine, theirs := s.People[user].Home, s.People[id].Home
		if mine == nil || theirs == nil || near(*mine, *theirs) {
			continue
		}
		nights := s.nights(user, id, *mine)
		maps.Copy(nights, s.nights(user, id, *theirs))
		seconds := int64(len(s.ticks(user, id, s.week(), anywhere))) * tick
		better := best == nil ||
			len(nights) > len(best.Nights) ||
			len(nights) == len(best.Nights) && seconds > best.Seconds
		if len(nights) >= 3 && better {
			best = &rules.Answer{ID: id, Seconds: seconds, Nights: slices.Sorted(maps.Keys(nights))}
		}
	}
	return best
}

// nights goes minute by minute, since a zone's hours need not begin on a tick.
func (s Scenario) nights(a, b rules.UserID, home rules.Point) map[string]bool {
	together := s.ticks(a, b, s.week(), func(m rules.Meeting) bool { return near(m.Place, home) })
	nights := make(map[string]bool)
	var minutes int
	for t := s.week().Start; t < s.week().End; t += tick {
		if !together[t] {
			minutes = 0
			continue
		}
		for minute := t; minute < t+tick; minute += 60 {
			clock := time.Unix(minute, 0).In(s.Rules.ZoneAt(home))
			minutes++
			if clock.Hour() >= 8 && clock.Hour() < 22 {
				minutes = 0
			}
			if minutes == 6*60 {
				nights[clock.Add(-12*time.Hour).Format(time.DateOnly)] = true
			}
		}
	}
	return nights
}

func anywhere(rules.Meeting) bool { return true }

// near serves for a scenario's spots, which all lie on one meridian.
func near(p, q rules.Point) bool {
	return math.Abs(p.Lat-q.Lat)*111_195 <= 100
}
