package names

import (
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const address = "0xAb12cD34eF56aB78Cd90eF12Ab34cD56eF78aB90"

var spellings = []struct{ name, folded, inAnyCase string }{
	{"Ana-Ruiz", "Ana-Ruiz", "ana-ruiz"},
	{"Anai\u0308s", "Anaïs", "anaïs"},
	{"Ana\u00a0Ruiz\u202fJr", "Ana Ruiz Jr", "ana ruiz jr"},
	{"Ana@Example.ORG", "ana@example.org", "ana@example.org"},
	{"A\u0308ßa@Example.de", "äßa@example.de", "ässa@example.de"},
	{"@Ana.Ruiz", "@Ana.Ruiz", "@ana.ruiz"},
	{"Ana@Home", "Ana@Home", "ana@home"},
	{"Tea @ St.Pauls", "Tea @ St.Pauls", "tea @ st.pauls"},
	{address, strings.ToLower(address), strings.ToLower(address)},
	{strings.ToUpper(address), strings.ToLower(address), strings.ToLower(address)},
	{address[:41], address[:41], strings.ToLower(address[:41])},
	{address[:41] + "G", address[:41] + "G", strings.ToLower(address[:41]) + "g"},
	{"ΟΔΥΣΣΕΥΣ", "ΟΔΥΣΣΕΥΣ", "οδυσσευσ"},
	{"Οδυσσευς", "Οδυσσευς", "οδυσσευσ"},
	{"B\xf6rje\xa0K", "B\xf6rje\xa0K", "b\xf6rje\xa0k"},
	{"Ren\xe9", "Ren\xe9", "ren\xe9"},
	{"B\xf6@Example.org", "b\xf6@example.org", "b\xf6@example.org"},
}

func TestOnlyWhatIsCertainlyOneAccountIsFolded(t *testing.T) {
	for _, s := range spellings {
		if got := (Folding{}).Fold(s.name); got != s.folded {
			t.Errorf("%+q is folded to %+q, want %+q", s.name, got, s.folded)
		}
		if got := AnyCase.Fold(s.name); got != s.inAnyCase {
			t.Errorf("in any case, %+q is folded to %+q, want %+q", s.name, got, s.inAnyCase)
		}
	}
}

func TestAFolderUsesItsMemoryAgain(t *testing.T) {
	for _, folding := range []Folding{{}, AnyCase} {
		folder := Folder{Folding: folding}
		for _, s := range spellings {
			name := []byte(s.name)
			if allocations := testing.AllocsPerRun(10, func() { folder.Fold(name) }); allocations > 0 {
				t.Errorf("%+q costs %v allocations under %+v", name, allocations, folding)
			}
		}
	}
}

// A name that is shown gets typed again, so folding it once more must not change it.
func FuzzFoldingIsFinal(f *testing.F) {
	for _, s := range spellings {
		f.Add(s.name)
	}
	f.Add("\u13a0\uab70")
	f.Fuzz(func(t *testing.T, name string) {
		if IsPlain([]byte(name)) && len(name) != AddressSize && (Folding{}).Fold(name) != name {
			t.Errorf("%+q is plain, and yet is folded", name)
		}
		for _, folding := range []Folding{{}, AnyCase} {
			folded := folding.Fold(name)
			if !utf8.ValidString(name) {
				continue
			}
			if again := folding.Fold(folded); again != folded {
				t.Errorf("under %+v, %+q becomes %+q, and then %+q", folding, name, folded, again)
			}
			if apart := folding.Fold(norm.NFD.String(name)); apart != folded && utf8.RuneCountInString(name) < 10 {
				t.Errorf("under %+v, %+q becomes %+q, but with its accents apart %+q", folding, name, folded, apart)
			}
		}
	})
}

func TestOneUnusualByteAnywhereIsFound(t *testing.T) {
	for size := range 200 {
		text := []byte(strings.Repeat("?A", size)[:size])
		if !IsPlain(text) {
			t.Errorf("%q is not plain", text)
		}
		for i, usual := range text {
			for _, text[i] = range []byte{'@', 0x80, 0xff} {
				if IsPlain(text) {
					t.Errorf("%q is plain", text)
				}
			}
			text[i] = usual
		}
	}
}
