// Package patterns finds the shapes that a median hides: fans, cycles and money that passes through.
//
// It keeps a directed window of the payments beside the engine's graph. Each rule is one function, which is tried
// after every payment. What it finds depends only on the payments in the window and on their order.
package patterns

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"paygraph/internal/query"
)

// A rule is how one kind of finding is looked for.
type rule struct {
	defaultN, minN int // of the number in --find NAME=N
	likeness       likeness

	// try calls [search.found] for each user about whom the rule holds, unless that finding would be silent.
	try func(s *search, n int)
}

// rules are in the order of [query.Kinds].
var rules = [len(query.Kinds)]rule{
	{defaultN: 10, minN: 1, try: fanIn, likeness: sameUser},
	{defaultN: 10, minN: 1, try: fanOut, likeness: sameUser},
	{defaultN: 5, minN: 3, try: cycle, likeness: samePairAndCurrency},
	{defaultN: 5, minN: 3, try: ring, likeness: samePairAndCurrency},
	{defaultN: 3, minN: 1, try: scatterGather, likeness: sameUserAndCurrency},
	{defaultN: 1000, minN: 1, try: passThrough, likeness: sameUserAndCurrency},
}

// Options say what to look for.
type Options struct {
	N        [len(query.Kinds)]int // of each rule; zero if it is not chosen
	Cooldown time.Duration
	Amounts  bool // the payments have them
}

// Sought reports whether any rule is chosen.
func (o Options) Sought() bool { return o.N != [len(query.Kinds)]int{} }

// String returns the chosen rules as --find takes them.
func (o Options) String() string {
	var chosen []string
	for i, n := range o.N {
		if n > 0 {
			chosen = append(chosen, fmt.Sprintf("%s=%d", query.Kinds[i], n))
		}
	}
	return strings.Join(chosen, ",")
}

// Names returns the names of the rules, for a message.
func Names() string {
	var names []string
	for _, kind := range query.Kinds {
		names = append(names, string(kind))
	}
	return strings.Join(names, ", ")
}

// Choose adds the rules in a list such as "fan-in=20,cycle", or "all". Amounts must be set first.
func (o *Options) Choose(list string) error {
	for item := range strings.SplitSeq(strings.ToLower(list), ",") {
		name, number, hasN := strings.Cut(item, "=")
		name = strings.ReplaceAll(strings.TrimSpace(name), "_", "-")
		i := slices.Index(query.Kinds[:], query.Kind(name))
		n, err := strconv.ParseUint(strings.TrimSpace(number), 10, 63)
		switch {
		case name == "all" && !hasN:
			o.chooseAll()
		case i < 0:
			return fmt.Errorf("--find %q: the rules are %s, or all", item, Names())
		case query.Kinds[i] == query.PassThrough && !o.Amounts:
			return errors.New("--find pass-through needs --amount-field")
		case !hasN:
			o.N[i] = rules[i].defaultN
		case err != nil || int(n) < rules[i].minN:
			return fmt.Errorf("--find %s takes a whole number from %d", name, rules[i].minN)
		default:
			o.N[i] = int(n)
		}
	}
	return nil
}

// chooseAll leaves out ring, which any busy group of accounts has.
func (o *Options) chooseAll() {
	for i, kind := range query.Kinds {
		lacksAmounts := kind == query.PassThrough && !o.Amounts
		if o.N[i] == 0 && kind != query.Ring && !lacksAmounts {
			o.N[i] = rules[i].defaultN
		}
	}
}
