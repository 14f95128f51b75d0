package inspect

import (
	"cmp"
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
	o.Actor, o.Target = actor.Name, target.Name
	if shared {
		r.guess("the actor is %s and the target %s, because the same users are in both; swap them if the second pays",
			actor.describe(), target.describe())
	} else {
		r.ask("Who pays whom? No two fields have the same users. "+
			"The command assumes that %s pays %s; choose with --actor-field and --target-field.",
			actor.describe(), target.describe())
	}
	return true
}

// chooseByName returns the name of the field that is named for a role, or "" if none is likely enough.
func (r *Report) chooseByName(role role) string {
	// A field that has one value throughout, like a currency, is a poor choice for a user.
	varied := where(r.unchosen(), func(f Field) bool { return len(f.Values) <= 20 || len(f.distinct()) > 1 })
	f := cmp.Or(byName(varied, role), byName(r.unchosen(), role))
	if f == nil {
		return ""
	}

	// The first step of a path may be an envelope, such as log in log.actor, and its name says nothing.
	penalty, _ := role.penalty(f.Label)
	insideEnvelope := f.Label[strings.Index(f.Label, ".")+1:]
	if inner, fits := role.penalty(insideEnvelope); fits {
		penalty = min(penalty, inner)
	}

	varies := len(f.Values) < 2 || len(f.distinct()) > 1
	switch {
	case penalty < unknownWord && varies:
		r.guess("the %s is %s, by its name", role.name, f.describe())
	case penalty < 2*unknownWord:
		r.ask("Is the %s %s, which has %s? The command assumes so by its name; choose with --%[1]s-field.",
			role.name, f.describe(), strings.Join(f.examples(), ", "))
	default:
		return ""
	}
	return f.Name
}

// userCandidates returns the field that is already chosen, if one is, and else all that may hold users.
func (r *Report) userCandidates(chosen string) []Field {
	if chosen != "" {
		return []Field{*r.fieldNamed(chosen)}
	}
	unchosen := r.unchosen()
	return where(unchosen, func(f Field) bool {
		// A column that numbers the rows has values in common with numeric users, so it must be left out.
		const enoughToTell = 8
		numbersRows := len(unchosen) > 2 && len(f.Values) >= enoughToTell && f.onlyRises()
		return !numbersRows && !holdsTimes(f) && !f.mostly(hasDecimals)
	})
}

func hasDecimals(value string) bool { return times.IsNumber(value) && strings.ContainsAny(value, ".,") }

// likeliestPair returns the two fields that share most values but seldom have the same in one record. If no two
// share any, it returns the first two that have several. Of equal pairs it takes the first.
func likeliestPair(actors, targets []Field) (actor, target *Field, shared bool) {
	const mostCandidates = 30
	actors = actors[:min(len(actors), mostCandidates)]
	targets = targets[:min(len(targets), mostCandidates)]
	targetValues := make([]map[string]bool, len(targets))
	for j := range targets {
		targetValues[j] = targets[j].distinct()
	}
	best := 0
	for i := range actors {
		actorValues := actors[i].distinct()
		for j := range targets {
			if oftenEqual(&actors[i], &targets[j]) {
				continue
			}
			score, common := pairScore(actorValues, targetValues[j])
			if score > best {
				best = score
				actor, target = &actors[i], &targets[j]
				shared = common > 0
			}
		}
	}
	return actor, target, shared
}

// oftenEqual reports whether two fields have the same value in half of the records or more.
func oftenEqual(a, b *Field) bool {
	equal := 0
	for i, value := range a.Values {
		if value == b.Values[i] {
			equal++
		}
	}
	return 2*equal >= len(a.Values)
}

// pairScore says how likely two sets of values are to be actors and targets, and how many they have in common.
// Values in common count most. Then it counts that both sets have several. An empty set scores zero.
func pairScore(actors, targets map[string]bool) (score, common int) {
	if len(actors) == 0 || len(targets) == 0 {
		return 0, 0
	}
	for value := range actors {
		if targets[value] {
			common++
		}
	}
	score = 1 + 2*common
	if len(actors) > 1 && len(targets) > 1 {
		score++
	}
	return score, common
}
