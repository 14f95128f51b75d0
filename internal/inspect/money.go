package inspect

import (
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/decode"
	"paygraph/internal/decode/money"
	"paygraph/internal/stage/condition"
	"paygraph/internal/text"
)

// chooseAmount proposes the field of the amount, if the name and the values of one fit, and what goes with it.
func (r *Report) chooseAmount() {
	o := &r.Proposal.Decode
	f := r.fieldNamed(o.Amount)
	if o.Amount == "" {
		f = byName(where(r.unchosen(), holdsAmounts), amountRole)
	}
	if f == nil {
		return
	}
	if !o.DecimalComma && f.countAmounts(true) > f.countAmounts(false) {
		o.DecimalComma = true
		r.guess("a comma marks the decimals, since that reads more of the amounts")
	}
	if o.Amount == "" {
		o.Amount = f.Name
		zeros := count(r.signs(), func(sign int) bool { return sign == 0 })
		r.announce(amountRole, f, 3*zeros <= len(f.Values))
	}
	if o.Currency == "" {
		r.chooseCurrency(f)
	}
}

// countAmounts returns how many of a field's values are amounts, with a comma or a point before the decimals.
func (f *Field) countAmounts(decimalComma bool) int {
	return count(f.filled(), func(value string) bool {
		amount, _ := money.Parse([]byte(value), decimalComma)
		return amount.Valid()
	})
}

// holdsAmounts reports whether nine in ten of a field's values are amounts.
func holdsAmounts(f Field) bool {
	return 10*max(f.countAmounts(false), f.countAmounts(true)) >= 9*len(f.filled())
}

// chooseCurrency takes, of the fields that are named for a currency, the nearest after the amount or else before it.
func (r *Report) chooseCurrency(amount *Field) {
	isCurrency := func(f Field) bool {
		isFilled := 2*len(f.filled()) > len(f.Values)
		return currencyRole.suits(f) && r.roleOf(f) == "" && isFilled &&
			!holdsDecimals(f) && !r.isOfOtherAmount(f, amount)
	}
	at := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Name == amount.Name })
	before := where(r.Fields[:at], isCurrency)
	slices.Reverse(before)
	nearest := append(where(r.Fields[at:], isCurrency), before...)
	if len(nearest) == 0 || len(nearest) == 1 && strings.EqualFold(nearest[0].Name, decode.DefaultCurrency) {
		return
	}
	r.Proposal.Decode.Currency = nearest[0].Name
	r.guess("the currency is %s, which is nearest to the amount", nearest[0].describe())
}

// isOfOtherAmount reports whether a currency's field is named after another amount than the given one,
// as Original Currency is after Original Amount.
func (r *Report) isOfOtherAmount(currency Field, amount *Field) bool {
	known := slices.Concat(currencyRole.words, currencyRole.neutral, wordsOf(amount.Label))
	amounts := where(r.Fields, amountRole.suits)
	return slices.ContainsFunc(wordsOf(currency.Label), func(word string) bool {
		hasWord := func(f Field) bool { return f.Name != currency.Name && slices.Contains(wordsOf(f.Label), word) }
		return !slices.Contains(known, word) && slices.ContainsFunc(amounts, hasWord)
	})
}

// signs returns the sign of each record's amount. It is zero where there is none.
func (r *Report) signs() []int {
	o := &r.Proposal.Decode
	signs := make([]int, len(r.Fields[0].Values))
	if f := r.fieldNamed(o.Amount); f != nil {
		for i, value := range f.Values {
			amount, _ := money.Parse([]byte(value), o.DecimalComma)
			signs[i] = amount.Sign()
		}
	}
	return signs
}

var charge = regexp.MustCompile(`^(?i:charge|request)$`)

// chooseDirection finds the records in which the actor gets paid. The signs show them, where a statement has any.
func (r *Report) chooseDirection() {
	o := &r.Proposal.Decode
	reverse := &r.Proposal.Conditions.ReverseWhen
	if len(*reverse) > 0 {
		return
	}
	signs := r.signs()
	isSigned := slices.Contains(signs, -1)
	for _, f := range where(r.unchosen(), holdsKinds) {
		i := slices.IndexFunc(f.Values, charge.MatchString)
		if i < 0 {
			continue
		}
		isCharge := condition.Equal(f.Name, f.Values[i])
		backwards, forwards := r.directions(signs, f.Values, f.Values[i])
		switch {
		case !isSigned, (backwards > 0) == (forwards > 0):
			r.ask("Does the actor get paid where %s is %s? If so, add --reverse-when %s. "+
				"The median is the same either way.", f.describe(), f.Values[i], text.ShellWord(isCharge.String()))
		case backwards > 0:
			*reverse = append(*reverse, isCharge)
			r.guess("the actor gets paid where %s is %s, as the amounts' signs show", f.describe(), f.Values[i])
		}
		return
	}
	// Where no field is named for who pays, as in Account and Counterparty, only the sign can say.
	if actor := r.fieldNamed(o.Actor); isSigned && slices.Contains(signs, 1) && !actorRole.suits(*actor) {
		*reverse = append(*reverse, condition.Positive(o.Amount))
		r.ask("Does %s get paid where the amount is positive? The command assumes so, with --reverse-when. "+
			"The median is the same either way.", actor.describe())
	}
}

// directions counts the records of a kind whose sign says that the actor got paid, and those where it says the
// opposite. A statement's signs are from the side of its owner, who is a party to each of its payments.
func (r *Report) directions(signs []int, kinds []string, kind string) (backwards, forwards int) {
	actors := r.fieldNamed(r.Proposal.Decode.Actor).Values
	targets := r.fieldNamed(r.Proposal.Decode.Target).Values
	owner := commonest(slices.Concat(actors, targets))
	for i, sign := range signs {
		switch {
		case kinds[i] != kind || sign == 0:
		case actors[i] != owner && targets[i] != owner:
			return 0, 0
		case (actors[i] == owner) == (sign > 0):
			backwards++
		default:
			forwards++
		}
	}
	return backwards, forwards
}

// commonest returns the name that comes most often, leaving out the empty one.
func commonest(names []string) (best string) {
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
		if name != "" && (best == "" || counts[name] > counts[best]) {
			best = name
		}
	}
	return best
}
