package inspect

import (
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/decode"
	"paygraph/internal/decode/money"
	"paygraph/internal/text"
)

var amountRole = role{"amount", []string{"amount", "amt", "value", "sum", "total", "price", "betrag", "montant", "importe"}}

// chooseAmount proposes the field of the amount, if the name and the values of one fit.
func (r *Report) chooseAmount() {
	o := &r.Proposal.Decode
	reads := func(f *Field, comma bool) int {
		return count(f.filled(), func(value string) bool { return len(money.Append(nil, []byte(value), comma)) > 0 })
	}
	f := r.given(o.Amount)
	if o.Amount == "" {
		f = byName(slices.DeleteFunc(r.unchosen(), func(f Field) bool { return 10*max(reads(&f, false), reads(&f, true)) < 9*len(f.filled()) }), amountRole)
	}
	if f == nil {
		return
	}
	if o.Amount == "" {
		o.Amount = f.Name
		r.guess("the amount is %s, by its name and its values", f.describe())
	}
	if !o.DecimalComma && reads(f, true) > reads(f, false) {
		o.DecimalComma = true
		r.guess("a comma marks the decimals, since that reads more of the amounts")
	}
}

var charge = regexp.MustCompile(`^(?i:charge|request)$`)

// askAboutCharges points out a field that says which records are charges, as in Venmo's feed and statements.
func (r *Report) askAboutCharges() {
	for _, f := range r.unchosen() {
		if i := slices.IndexFunc(f.Values, charge.MatchString); i >= 0 && len(f.distinct()) <= 8 && r.Proposal.Decode.Reverse == (decode.Reversal{}) {
			r.ask("Does the actor get paid where %s is %s? If so, add --reverse-when %s. The median is the same either way.",
				f.describe(), f.Values[i], text.ShellWord(f.Name+"="+strings.ToLower(f.Values[i])))
		}
	}
}
