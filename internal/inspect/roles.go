package inspect

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paygraph/internal/decode"
	"paygraph/internal/decode/times"
	"paygraph/internal/text"
)

// A role is a part of a payment, and the words that fields are named with when they play it, the likeliest first.
type role struct {
	name  string
	words []string
}

var (
	actorRole = role{"actor", []string{
		"actor", "from", "sender", "payer", "payor", "source", "src", "orig", "origin", "originator", "debtor", "rater", "buyer", "customer",
	}}
	targetRole = role{"target", []string{
		"target", "to", "receiver", "recipient", "payee", "dst", "dest", "destination", "beneficiary", "bene", "creditor",
		"ratee", "seller", "merchant", "counterparty", "counter",
	}}
	timeRole = role{"time", []string{"created", "timestamp", "datetime", "time", "ts", "date", "when", "start", "step", "day", "t"}}
)

// harmless are the words that may come with a role's in the name of its field. Any other makes it less likely.
var harmless = []string{"username", "id", "address", "account", "acct", "user", "name", "node", "addr", "wallet", "number", "num", "at", "time", "utc", "party"}

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// wordsOf takes apart names such as from_address, sourceNodeId and actor.username.
func wordsOf(label string) []string {
	return strings.FieldsFunc(strings.ToLower(wordStart.ReplaceAllString(label, "$1 $2")), func(r rune) bool { return !unicode.IsLetter(r) })
}

// doubt returns how unlikely a field's name makes it for a role, and false if the name has no word of that role.
func (r role) doubt(label string) (doubt int, fits bool) {
	for _, word := range wordsOf(label) {
		switch rank, harm := slices.Index(r.words, word), slices.Index(harmless, word); {
		case rank >= 0 && !fits:
			doubt, fits = doubt+rank, true
		case harm >= 0:
			doubt += 1 + harm
		default:
			doubt += 100
		}
	}
	return doubt, fits
}

// byName returns the field whose name suits a role best, of those that mostly have a value, or nil.
func byName(fields []Field, r role) (best *Field) {
	least := math.MaxInt
	for i := range fields {
		f := &fields[i]
		if doubt, fits := r.doubt(f.Label); fits && doubt < least && 3*len(f.filled()) >= len(f.Values) {
			best, least = f, doubt
		}
	}
	return best
}

func (f *Field) filled() []string {
	return slices.DeleteFunc(slices.Clone(f.Values), func(v string) bool { return v == "" })
}

// mostly reports whether a field has values, of which nine in ten pass a test.
func (f *Field) mostly(test func(string) bool) bool {
	filled := f.filled()
	failures := 0
	for _, value := range filled {
		if !test(value) {
			if failures++; failures > (len(filled)+8)/10 {
				return false
			}
		}
	}
	return len(filled) > failures
}

// given returns the field that a flag has named, or nil.
func (r *Report) given(name string) *Field {
	for i := range r.Fields {
		if f := &r.Fields[i]; name != "" && (strings.EqualFold(f.Name, name) || r.Proposal.Decode.Format == decode.CSV && name == strconv.Itoa(i+1)) {
			return f
		}
	}
	return nil
}

// chooseFields fills in the time, the actor and the target, where no flag has named them.
func (r *Report) chooseFields() {
	o := &r.Proposal.Decode
	for _, name := range []string{o.Time, o.Actor, o.Target, o.Date} {
		if name != "" && r.given(name) == nil {
			r.Problem = "it has no field " + text.Quote(name)
			return
		}
	}
	var lacking []string
	if !r.chooseTime() {
		lacking = append(lacking, "--time-field (and --time-format, if its times are written in an unusual way)")
	}
	if !r.chooseNames() {
		lacking = append(lacking, "--actor-field", "--target-field")
	}
	if len(lacking) > 0 && r.Problem == "" {
		r.Problem = "the fields are not clear; choose with " + strings.Join(lacking, ", ")
	}
}

// unchosen returns the fields that have no role yet.
func (r *Report) unchosen() []Field {
	o := &r.Proposal.Decode
	return slices.DeleteFunc(slices.Clone(r.Fields), func(f Field) bool {
		return slices.ContainsFunc([]string{o.Time, o.Actor, o.Target, o.Date}, func(name string) bool { return name != "" && r.given(name).Name == f.Name })
	})
}

// describe returns "column 2" or the quoted name.
func (f *Field) describe() string {
	if f.Name != f.Label {
		return "column " + f.Name
	}
	return text.Quote(f.Name)
}

// chooseNames chooses the actor and the target: by their names, or else as the two fields that share most values.
func (r *Report) chooseNames() bool {
	o := &r.Proposal.Decode
	choose := func(name *string, role role) {
		// A field that has one value throughout, like a currency, is a poor choice for a user.
		varied := slices.DeleteFunc(r.unchosen(), func(f Field) bool { return len(f.Values) > 20 && len(f.distinct()) < 2 })
		if f := cmp.Or(byName(varied, role), byName(r.unchosen(), role)); *name == "" && f != nil {
			doubt, _ := role.doubt(f.Label)
			if inner, fits := role.doubt(f.Label[strings.Index(f.Label, ".")+1:]); fits { // what an envelope is called says nothing
				doubt = min(doubt, inner)
			}
			if doubt < 100 && (len(f.Values) < 2 || len(f.distinct()) > 1) {
				*name = f.Name
				r.guess("the %s is %s, by its name", role.name, f.describe())
			} else if doubt < 200 {
				*name = f.Name
				r.ask("Is the %s %s, which has %s? The command assumes so by its name; choose with --%[1]s-field.", role.name, f.describe(), strings.Join(f.examples(), ", "))
			}
		}
	}
	choose(&o.Actor, actorRole)
	choose(&o.Target, targetRole)
	if o.Actor != "" && o.Target != "" {
		return true
	}

	candidates := func(name string) []Field {
		if name != "" {
			return []Field{*r.given(name)}
		}
		// A column that numbers the rows has values in common with numeric users too.
		const enoughToTell = 8
		return slices.DeleteFunc(r.unchosen(), func(f Field) bool {
			return holdsTimes(f) || f.mostly(isAmount) || len(f.Values) >= enoughToTell && f.onlyRises() && len(r.unchosen()) > 2
		})
	}
	actor, target, shared := likeliestPair(candidates(o.Actor), candidates(o.Target))
	if actor == nil {
		return false
	}
	o.Actor, o.Target = actor.Name, target.Name
	if shared {
		r.guess("the actor is %s and the target %s, because the same users are in both; swap them if the second pays", actor.describe(), target.describe())
	} else {
		r.ask("Who pays whom? No two fields have the same users. The command assumes that %s pays %s; choose with --actor-field and --target-field.", actor.describe(), target.describe())
	}
	return true
}

func isAmount(value string) bool { return times.IsNumber(value) && strings.ContainsAny(value, ".,") }

func (f *Field) distinct() map[string]bool {
	set := map[string]bool{}
	for _, value := range f.filled() {
		set[value] = true
	}
	return set
}

// likeliestPair returns the two fields that share most values but seldom have the same in one record. If no two
// share any, it returns the first two that have several. Of equal pairs it takes the first.
func likeliestPair(actors, targets []Field) (actor, target *Field, shared bool) {
	const mostCandidates = 30
	actors, targets = actors[:min(len(actors), mostCandidates)], targets[:min(len(targets), mostCandidates)]
	targetValues := make([]map[string]bool, len(targets))
	for j := range targets {
		targetValues[j] = targets[j].distinct()
	}
	best := 0
	for i := range actors {
		actorValues := actors[i].distinct()
		for j := range targets {
			same, common := 0, 0
			for k, value := range actors[i].Values {
				if value == targets[j].Values[k] {
					same++
				}
			}
			for value := range actorValues {
				if targetValues[j][value] {
					common++
				}
			}
			score := 2*common + min(1, (len(actorValues)-1)*(len(targetValues[j])-1)) + 1
			if 2*same < len(actors[i].Values) && len(actorValues)*len(targetValues[j]) > 0 && score > best {
				actor, target, shared, best = &actors[i], &targets[j], common > 0, score
			}
		}
	}
	return actor, target, shared
}
