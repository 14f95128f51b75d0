package inspect

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"paygraph/internal/decode"
	"paygraph/internal/text"
)

// A role is a part of a payment, such as its actor. A field's name proposes it for a role, and its values must agree.
type role struct {
	name    string
	words   []string // of which the name must have one, the likeliest first
	neutral []string // that often stand beside those, as id does in sender_id
	never   []string // that rule a field out
}

func newRole(name, words, neutral, never string) role {
	return role{name, strings.Fields(words), strings.Fields(neutral), strings.Fields(never)}
}

const (
	userWords    = "username id address account acct user name node addr wallet number num party email holder iban"
	paymentWords = "transaction payment transfer tx txn tran trans"
	sideAmounts  = "fee fees tax tip balance gas rate discount refunded limit"
)

var (
	actorRole = newRole("actor",
		"actor from sender payer payor source src orig origin originator debtor rater buyer customer", userWords, "")
	targetRole = newRole("target",
		"target to receiver recipient payee dst dest destination beneficiary bene creditor ratee seller merchant "+
			"counterparty counter", userWords, "")
	userRole    = newRole("user", userWords, userWords, "")
	channelRole = newRole("channel", "source src origin target dst dest destination", "", "")
	timeRole    = newRole("time",
		"created timestamp datetime time ts date when start step day t", "at on time utc "+paymentWords, "")
	amountRole = newRole("amount",
		"amount amt value gross sum total price betrag montant importe",
		"total paid sent source base "+paymentWords, sideAmounts)
	currencyRole = newRole("currency", "currency ccy curr währung waehrung devise asset token coin",
		paymentWords, sideAmounts)
	idRole        = newRole("id", "id uuid txid txhash txnid hash", paymentWords, "")
	rowNumberRole = newRole("row", "id index", "", "")
	statusRole    = newRole("status", "status state result outcome", paymentWords, "")
)

// unknownWord is the penalty for any other word, such as bank in sender_bank.
const unknownWord = 100

var (
	wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	remark    = regexp.MustCompile(`(?i)(after|before|incl|excl)[a-z.]*[ _]+(fee|tax)[a-z]*`)
)

// wordsOf takes apart names such as from_address, sourceNodeId and actor.username.
func wordsOf(label string) []string {
	spaced := wordStart.ReplaceAllString(remark.ReplaceAllString(label, ""), "$1 $2")
	return strings.FieldsFunc(strings.ToLower(spaced), func(r rune) bool { return !unicode.IsLetter(r) })
}

// penalty scores a field's name for a role: the lower, the likelier. The name fits only if it has a word of the role.
func (r role) penalty(label string) (penalty int, fits bool) {
	for _, word := range wordsOf(label) {
		rank := slices.Index(r.words, word)
		neutralRank := slices.Index(r.neutral, word)
		switch {
		case slices.Contains(r.never, word):
			return 0, false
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

// suits reports whether a field's name has a word of the role.
func (r role) suits(f Field) bool {
	_, fits := r.penalty(f.Label)
	return fits
}

// suitsPlainly is suits for a name with no unknown word.
func (r role) suitsPlainly(f Field) bool {
	penalty, fits := r.penalty(f.Label)
	return fits && penalty < unknownWord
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

// announce says that a field was chosen by its name. If its name or its values leave a doubt, that is a question.
func (r *Report) announce(role role, f *Field, valuesAgree bool) {
	if valuesAgree && role.suitsPlainly(*f) {
		r.guess("the %s is %s, by its name and its values", role.name, f.describe())
		return
	}
	r.ask("Is the %s %s, which has %s? The command assumes so by its name; choose with --%[1]s-field.",
		role.name, f.describe(), strings.Join(f.examples(), ", "))
}

// fieldNamed returns the field that a flag names, or nil. A table's column may be named by its number.
func (r *Report) fieldNamed(name string) *Field {
	isTable := r.Proposal.Decode.Format.IsTable()
	name = string(decode.Unwrapped([]byte(name)))
	for i := range r.Fields {
		f := &r.Fields[i]
		if strings.EqualFold(f.Name, name) || isTable && name == strconv.Itoa(i+1) {
			return f
		}
	}
	return nil
}

// roleOf returns the role that a field has so far, or "".
func (r *Report) roleOf(f Field) string {
	o := &r.Proposal.Decode
	roles := []string{"time", "date", "actor", "target", "amount", "currency", "id"}
	for i, name := range []string{o.Time, o.Date, o.Actor, o.Target, o.Amount, o.Currency, o.ID} {
		if named := r.fieldNamed(name); named != nil && named.Name == f.Name {
			return roles[i]
		}
	}
	return ""
}

// unchosen returns the fields that have no role yet. Their labels lack the envelope that the time and the actor are
// in, if there is one, so that after.amount counts as amount, and before.amount does not.
func (r *Report) unchosen() []Field {
	fields := where(r.Fields, func(f Field) bool { return r.roleOf(f) == "" })
	o := &r.Proposal.Decode
	if envelope := o.Time[:strings.LastIndex(o.Time, ".")+1]; strings.HasPrefix(o.Actor, envelope) {
		for i := range fields {
			fields[i].Label = strings.TrimPrefix(fields[i].Label, envelope)
		}
	}
	return fields
}

// chooseFields fills in the time, the actor and the target, where no flag has named them.
func (r *Report) chooseFields() {
	o := &r.Proposal.Decode
	for _, name := range []string{o.Time, o.Actor, o.Target, o.Date} {
		if name != "" && r.fieldNamed(name) == nil {
			r.Problem = "it has no field " + text.Quote(name)
			return
		}
	}
	var lacking []string
	if !r.chooseTime() {
		lacking = append(lacking, "--time-field (and --time-format, if its times are written in an unusual way)")
	}
	problem := "the fields are not clear"
	if !r.chooseUsers() {
		if len(lacking) == 0 {
			problem = "a payment needs two parties, and it seems to name one at most, as one account's statement does"
		}
		lacking = append(lacking, "--actor-field", "--target-field")
	}
	if len(lacking) > 0 && r.Problem == "" {
		r.Problem = problem + "; choose with " + strings.Join(lacking, ", ")
		if r.hasEmptyKey {
			r.Problem += `; no flag can name the empty key "", so rename it if it is one of them`
		}
	}
}
