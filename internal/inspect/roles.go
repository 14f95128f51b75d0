package inspect

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paygraph/internal/text"
)

// A role is a part of a payment, such as its actor.
type role struct {
	name  string
	words []string // that the name of such a field may have, the likeliest first
}

var (
	actorRole = role{
		name: "actor",
		words: []string{
			"actor", "from", "sender", "payer", "payor", "source", "src", "orig", "origin", "originator",
			"debtor", "rater", "buyer", "customer",
		},
	}
	targetRole = role{
		name: "target",
		words: []string{
			"target", "to", "receiver", "recipient", "payee", "dst", "dest", "destination", "beneficiary", "bene",
			"creditor", "ratee", "seller", "merchant", "counterparty", "counter",
		},
	}
	timeRole = role{
		name:  "time",
		words: []string{"created", "timestamp", "datetime", "time", "ts", "date", "when", "start", "step", "day", "t"},
	}
)

// neutralWords often stand beside a role's word in the name of its field, as id does in sender_id.
var neutralWords = []string{
	"username", "id", "address", "account", "acct", "user", "name", "node", "addr", "wallet", "number", "num",
	"at", "time", "utc", "party",
}

// unknownWord is the penalty for any other word, such as bank in sender_bank.
const unknownWord = 100

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// wordsOf takes apart names such as from_address, sourceNodeId and actor.username.
func wordsOf(label string) []string {
	spaced := wordStart.ReplaceAllString(label, "$1 $2")
	return strings.FieldsFunc(strings.ToLower(spaced), func(r rune) bool { return !unicode.IsLetter(r) })
}

// penalty scores a field's name for a role: the lower, the likelier. The name fits only if it has a word of the role.
func (r role) penalty(label string) (penalty int, fits bool) {
	for _, word := range wordsOf(label) {
		rank := slices.Index(r.words, word)
		neutralRank := slices.Index(neutralWords, word)
		switch {
		case rank >= 0 && !fits:
			penalty += rank
			fits = true
		case neutralRank >= 0:
			penalty += 1 + neutralRank
		default:
			penalty += unknownWord
		}
	}
	return penalty, fits
}

// byName returns the field whose name suits a role best, or nil. A third of the records must have a value in it.
func byName(fields []Field, r role) (best *Field) {
	least := math.MaxInt
	for i := range fields {
		f := &fields[i]
		penalty, fits := r.penalty(f.Label)
		if fits && penalty < least && 3*len(f.filled()) >= len(f.Values) {
			best, least = f, penalty
		}
	}
	return best
}

// fieldNamed returns the field that a flag names, or nil. A table's column may be named by its number.
func (r *Report) fieldNamed(name string) *Field {
	if name == "" {
		return nil
	}
	isTable := r.Proposal.Decode.Format.IsTable()
	for i := range r.Fields {
		f := &r.Fields[i]
		if strings.EqualFold(f.Name, name) || isTable && name == strconv.Itoa(i+1) {
			return f
		}
	}
	return nil
}

// chosen returns the names of the fields that have a role so far.
func (r *Report) chosen() []string {
	o := &r.Proposal.Decode
	return slices.DeleteFunc([]string{o.Time, o.Actor, o.Target, o.Date}, func(name string) bool { return name == "" })
}

// chooseFields fills in the time, the actor and the target, where no flag has named them.
func (r *Report) chooseFields() {
	for _, name := range r.chosen() {
		if r.fieldNamed(name) == nil {
			r.Problem = "it has no field " + text.Quote(name)
			return
		}
	}
	var lacking []string
	if !r.chooseTime() {
		lacking = append(lacking, "--time-field (and --time-format, if its times are written in an unusual way)")
	}
	if !r.chooseUsers() {
		lacking = append(lacking, "--actor-field", "--target-field")
	}
	if len(lacking) > 0 && r.Problem == "" {
		r.Problem = "the fields are not clear; choose with " + strings.Join(lacking, ", ")
		if r.hasEmptyKey {
			r.Problem += `; no flag can name the empty key "", so rename it if it is one of them`
		}
	}
}

// unchosen returns the fields that have no role yet.
func (r *Report) unchosen() []Field {
	var taken []string
	for _, name := range r.chosen() {
		taken = append(taken, r.fieldNamed(name).Name)
	}
	return where(r.Fields, func(f Field) bool { return !slices.Contains(taken, f.Name) })
}
