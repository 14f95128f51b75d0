package inspect

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"paygraph/internal/stage/condition"
	"paygraph/internal/text"
	"paygraph/internal/text/names"
)

// This file has the proposals that change which payments count, and whose they are.

// holdsIDs reports whether a field is named like a payment's id, and few records share a value.
func holdsIDs(f Field) bool {
	return idRole.suitsPlainly(f) && 5*len(f.distinct()) > len(f.Values)
}

// chooseID proposes an id, unless it would drop a payment: one hash may be on several transfers, and row numbers start
// again in each file.
func (r *Report) chooseID() {
	o := &r.Proposal.Decode
	f := byName(where(r.unchosen(), holdsIDs), idRole)
	if o.ID != "" || f == nil || r.Others > 0 && f.onlyRises() {
		return
	}
	parts := []*Field{r.fieldNamed(o.Actor), r.fieldNamed(o.Target), r.fieldNamed(o.Amount)}
	firstWith := map[string]int{}
	for i, id := range f.Values {
		earlier, isRepeat := firstWith[id]
		differs := func(part *Field) bool { return part != nil && part.Values[i] != part.Values[earlier] }
		if !isRepeat {
			firstWith[id] = i
		} else if id != "" && slices.ContainsFunc(parts, differs) {
			r.guess("%s is no id, since different payments have %s", f.describe(), text.Quote(id))
			return
		}
	}
	o.ID = f.Name
	r.announce(idRole, f, true)
}

// holdsKinds reports whether a field has so few different values that it is no free text.
func holdsKinds(f Field) bool { return len(f.distinct()) <= 12 }

var failure = regexp.MustCompile(`(?i)^(cancel|fail|declin|denied|reject|refus|void|expired|abort|error|rever[st]ed)`)

// chooseWhere leaves out the payments whose status says that no money moved, unless some condition is given.
func (r *Report) chooseWhere() {
	if len(r.Proposal.Conditions.Where) > 0 {
		return
	}
	for _, f := range where(r.unchosen(), statusRole.suitsPlainly) {
		failed := slices.DeleteFunc(slices.Sorted(maps.Keys(f.distinct())), func(status string) bool {
			return !failure.MatchString(status)
		})
		if len(failed) > 0 && holdsKinds(f) {
			r.Proposal.Conditions.Where = []condition.Condition{condition.NoneOf(f.Name, failed)}
			r.guess("no money moved where %s is %s; drop --where to count those too",
				f.describe(), strings.Join(failed, " or "))
			return
		}
	}
}

// chooseCase proposes --ignore-case if two names differ only in their letter case.
func (r *Report) chooseCase() {
	o := &r.Proposal.Decode
	spellings := map[string]string{}
	for _, name := range slices.Concat(r.fieldNamed(o.Actor).Values, r.fieldNamed(o.Target).Values) {
		name = r.Proposal.Names.Fold(name)
		caseless := names.Folding{IgnoreCase: true}.Fold(name)
		if other, known := spellings[caseless]; known && other != name {
			r.Proposal.Names.IgnoreCase = true
			r.ask("Are %s and %s one user? The command assumes so, with --ignore-case.",
				text.Quote(other), text.Quote(name))
			return
		}
		spellings[caseless] = name
	}
}
