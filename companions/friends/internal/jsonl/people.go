package jsonl

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"friends/internal/rules"
)

// A person is a line. It is read as scalars, and written as numbers.
type person[ID scalar | rules.UserID, Degrees scalar | float64] struct {
	ID      ID               `json:"id"`
	Friends []ID             `json:"friends,omitempty"`
	Home    *point[Degrees]  `json:"home,omitempty"`
	Places  []point[Degrees] `json:"places,omitempty"`
}

// ReadPeople reads a file in batches of up to size lines. A bad line is an error that ends the
// sequence, since all the meetings of a person who was passed over would be set aside.
func ReadPeople(r io.Reader, file string, size int) iter.Seq2[[]rules.Person, error] {
	return func(yield func([]rules.Person, error) bool) {
		var batch []rules.Person
		for l, err := range lines(r) {
			if err != nil {
				yield(nil, err)
				return
			}
			p, err := parsePerson(l)
			if err != nil {
				yield(nil, fmt.Errorf("%s: not a person: %w", l.source(file), err))
				return
			}
			batch = append(batch, p)
			if len(batch) == size {
				if !yield(batch, nil) {
					return
				}
				batch = nil
			}
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}

func parsePerson(l line) (rules.Person, error) {
	record, err := decode[person[scalar, scalar]](l)
	if err != nil {
		return rules.Person{}, err
	}
	var f fields
	p := rules.Person{ID: f.id("id", record.ID)}
	for _, friend := range record.Friends {
		p.Friends = append(p.Friends, f.id("friends", friend))
	}
	if record.Home != nil {
		p.Home = new(f.pointOnGlobe("home", *record.Home))
	}
	for _, place := range record.Places {
		p.Places = append(p.Places, f.pointOnGlobe("places", place))
	}
	if f.err != nil {
		return rules.Person{}, f.err
	}
	if record.Friends == nil {
		return p, refuseMisspeltFriends(l)
	}
	return p, nil
}

// refuseMisspeltFriends returns an error if a line has an unknown key and no "friends". The one may
// be meant as the other, and the line would then wipe the person's list.
func refuseMisspeltFriends(l line) error {
	object, err := decode[map[string]json.RawMessage](l)
	if err != nil {
		return err
	}
	var unknown []string
	for key := range object {
		switch strings.ToLower(key) { // as encoding/json matches them
		case "friends":
			return nil
		case "id", "home", "places":
		default:
			unknown = append(unknown, key)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	return fmt.Errorf(`it has the unknown key %.60q and no "friends": correct the key, or add "friends": []`,
		slices.Min(unknown))
}

// WritePeople writes a line for each person.
func WritePeople(w io.Writer, people []rules.Person) error {
	type record = person[rules.UserID, float64]
	return writeLines(w, people, func(p rules.Person) record {
		r := record{ID: p.ID, Friends: p.Friends, Home: (*point[float64])(p.Home)}
		for _, place := range p.Places {
			r.Places = append(r.Places, point[float64](place))
		}
		return r
	})
}
