package query_test

import (
	"testing"

	"paygraph/internal/query"
)

func TestAFilterIsTextOrAnExpression(t *testing.T) {
	for _, c := range []struct {
		filter query.Filter
		texts  []string
		want   bool
	}{
		{"", []string{"Ana"}, true},
		{"!", []string{"Ana"}, true},
		{"ana-r", []string{"Bo", "Ana-Ruiz"}, true},
		{"émi", []string{"ÉMILE"}, true},
		{"strasse", []string{"Straße"}, true},
		{"x", []string{"Ana"}, false},
		{"^mule-\\d$", []string{"Bo", "Mule-7"}, true},
		{"^mule-\\d$", []string{"Mule-77"}, false},
		{"^\\D+$", []string{"Mule-7"}, false},
		{"cy|bo", []string{"Bo"}, true},
		{"ana+shop@", []string{"ana+shop@example.com"}, true},
		{"(uk", []string{"Acme (UK)"}, true},
		{"(uk", []string{"UK"}, false},
		{"!cafe", []string{"Bo", "Corner-Cafe"}, false},
		{"!cafe|bar", []string{"Bo", "Cy"}, true},
		{"(.?){900}", []string{"Ana"}, false},
	} {
		if got := c.filter.RowMatcher()(c.texts...); got != c.want {
			t.Errorf("/%s on %q: %t", c.filter, c.texts, got)
		}
	}
}

func FuzzAFilterOrItsInverseMatches(f *testing.F) {
	f.Add("a.*(b|c)", "abc")
	f.Add("[\xff", "\xff")
	f.Fuzz(func(t *testing.T, pattern, name string) {
		filter := query.Filter(pattern)
		if pattern == "" || filter.IsInverted() {
			t.Skip()
		}
		matches := filter.Matcher()([]byte(name))
		if matches != filter.RowMatcher()(name) || matches == ("!"+filter).Matcher()([]byte(name)) {
			t.Errorf("/%s on %q", pattern, name)
		}
		if !filter.Matcher()([]byte(pattern)) {
			t.Errorf("/%s does not find itself", pattern)
		}
	})
}
