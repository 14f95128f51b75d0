package inspect

import (
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/decode/money"
	"paygraph/internal/text"
)

var amountRole = role{
	name:  "amount",
	words: []string{"amount", "amt", "value", "sum", "total", "price", "betrag", "montant", "importe"},
}

// chooseAmount proposes the field of the amount, if the name and the values of one fit.
func (r *Report) chooseAmount() {
	o := &r.Proposal.Decode
	f := r.fieldNamed(o.Amount)
	if o.Amount == "" {
		f = byName(where(r.unchosen(), holdsAmounts), amountRole)
	}
	if f == nil {
		return
	}
	if o.Amount == "" {
		o.Amount = f.Name
		r.guess("the amount is %s, by its name and its values", f.describe())
	}
	if !o.DecimalComma && f.countAmounts(true) > f.countAmounts(false) {
		o.DecimalComma = true
		r.guess("a comma marks the decimals, since that reads more of the amounts")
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
	amounts := max(f.countAmounts(false), f.countAmounts(true))
	return 10*amounts >= 9*len(f.filled())
}

var charge = regexp.MustCompile(`^(?i:charge|request)$`)

// askAboutCharges points out a field that says which records are charges, as in Venmo's feed and statements.
func (r *Report) askAboutCharges() {
	if len(r.Proposal.Conditions.ReverseWhen) > 0 {
		return
	}
	const mostKinds = 8 // a field with more different values is free text, and not a kind of payment
	for _, f := range r.unchosen() {
		i := slices.IndexFunc(f.Values, charge.MatchString)
		if i < 0 || len(f.distinct()) > mostKinds {
			continue
		}
		condition := f.Name + "=" + strings.ToLower(f.Values[i])
		r.ask("Does the actor get paid where %s is %s? If so, add --reverse-when %s. "+
			"The median is the same either way.", f.describe(), f.Values[i], text.ShellWord(condition))
	}
}
