package inspect

import (
	"cmp"
	"slices"
	"strings"

	"paygraph/internal/decode/times"
)

// chooseUsers chooses the actor and the target: by their names, or else as the two fields that share most values.
func (r *Report) chooseUsers() bool {
	o := &r.Proposal.Decode
	if o.Actor == "" {
		o.Actor = r.chooseByName(actorRole)
	}
	if o.Target == "" {
		o.Target = r.chooseByName(targetRole)
	}
	if o.Actor != "" && o.Target != "" {
		return true
	}

	actor, target, shared := likeliestPair(r.userCandidates(o.Actor), r.userCandidates(o.Target))
	if actor == nil {
		return false
	}
	o.Actor = actor.Name
	o.Target = target.Name
	if shared {
		r.guess("the actor is %s and the target %s, because the same users are in both; swap them if the second pays",
			actor.describe(), target.describe())
	} else {
		r.ask("Who pays whom? No two fields share many users. "+
			"The command assumes that %s pays %s; choose with --actor-field and --target-field.",
			actor.describe(), target.describe())
	}
	return true
}

// chooseByName returns the name of the field that is named for a role, or "" if none is.
func (r *Report) chooseByName(role role) string {
	candidates := r.userCandidates("")
	// In From Bank, Account, To Bank, Account, the column before an account says whose it is.
	for i := len(candidates) - 1; i > 0; i-- {
		before := candidates[i-1]
		if userRole.suitsPlainly(candidates[i]) && role.suits(before) && !role.suitsPlainly(before) {
			candidates[i].Label = role.name + " " + candidates[i].Label
		}
	}
	withoutChannels := slices.DeleteFunc(slices.Clone(candidates), isChannel)
	f := cmp.Or(byName(withoutChannels, role), byName(candidates, role))
	if f == nil {
		return ""
	}
	// The first step of a path may be an envelope, such as log in log.actor, and its name says nothing.
	if _, inside, _ := strings.Cut(f.Label, "."); role.suits(Field{Label: inside}) {
		f.Label = inside
	}
	if penalty, _ := role.penalty(f.Label); penalty >= 2*unknownWord {
		return ""
	}
	r.announce(role, f, !holdsFew(*f) && !holdsDecimals(*f))
	return f.Name
}

// holdsFew reports whether a field repeats one value, or a handful many times. Its user may own the statement.
func holdsFew(f Field) bool {
	different := len(f.distinct())
	filled := len(f.filled())
	return different == 1 && filled > 1 || different <= 4 && filled > 10*different
}

// isChannel reports whether a field is likelier to say how money came or went, such as by card, than from whom.
func isChannel(f Field) bool { return channelRole.suits(f) && !userRole.suits(f) && holdsFew(f) }

// notUsers are the words with which the name of no user's field ends.
var notUsers = strings.Fields("currency type category status state country city balance debit credit " +
	"details memo note notes reference ref method format direction " + sideAmounts)

// userCandidates returns the field that is already chosen, if one is, and else all that may hold users.
func (r *Report) userCandidates(chosen string) []Field {
	if chosen != "" {
		return []Field{*r.fieldNamed(chosen)}
	}
	unchosen := r.unchosen()
	return where(unchosen, func(f Field) bool {
		if actorRole.suitsPlainly(f) || targetRole.suitsPlainly(f) {
			return holdsNumbers(f) || !holdsTimes(f) // an account may look like an epoch time
		}
		const enoughToTell = 8
		words := wordsOf(f.Label)
		isNamedForNoUser := len(words) > 0 && slices.Contains(notUsers, words[len(words)-1])
		// A column that numbers the rows has values in common with numeric users, so it must be left out.
		numbersRows := len(f.Values) >= enoughToTell && f.onlyRises()
		hasOtherRole := isNamedForNoUser ||
			amountRole.suits(f) && holdsAmounts(f) ||
			len(unchosen) > 2 && (numbersRows || holdsIDs(f))
		isTime := holdsTimesOfDay(f) || holdsTimes(f) && !userRole.suits(f)
		return !hasOtherRole && !isTime && !holdsDecimals(f)
	})
}

// holdsDecimals reports whether a field has numbers that are no ids. Many amounts are round, so a fifth is enough.
func holdsDecimals(f Field) bool { return 5*count(f.Values, hasDecimals) > len(f.filled()) }

func hasDecimals(value string) bool {
	return times.IsNumber(strings.Trim(value, "+-$€£ ()")) && strings.ContainsAny(value, ".,")
}

// likeliestPair returns the two fields that share most values but seldom have the same in one record. If no two
// share any, it prefers those that are named like users, and then those with several values.
func likeliestPair(actors, targets []Field) (actor, target *Field, shared bool) {
	const mostCandidates = 30
	best := 0
	for i := range min(len(actors), mostCandidates) {
		actorValues := actors[i].distinct()
		for j := range min(len(targets), mostCandidates) {
			common, equal := overlap(&actors[i], &targets[j], actorValues)
			score := 8*common + likelihood(actors[i]) + likelihood(targets[j])
			if score > best && 2*equal < len(actors[i].Values) {
				best = score
				actor = &actors[i]
				target = &targets[j]
				shared = common > 2 || 2*common >= len(actorValues)
			}
		}
	}
	return actor, target, shared
}

// overlap returns how many different values two fields have in common, and in how many records they have the same.
func overlap(a, b *Field, valuesOfA map[string]bool) (common, equal int) {
	shared := map[string]bool{}
	for i, value := range b.Values {
		if valuesOfA[value] {
			shared[value] = true
		}
		if value == a.Values[i] {
			equal++
		}
	}
	return len(shared), equal
}

// likelihood says from 1 to 4 how much a field by itself looks like one of users.
func likelihood(f Field) int {
	score := min(len(f.examples()), 2)
	if userRole.suits(f) {
		score += 2
	}
	return score
}
