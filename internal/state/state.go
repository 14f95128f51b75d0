// Package state owns the envelope of the --state file: all that a run needs to go on after it was killed.
//
// A state is named sections. Each belongs to one part of the run, which alone knows what is inside. This package knows
// how sections are put in a file, and how the files of earlier releases divide into sections.
package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"paygraph/internal/text"
)

// A Section is a part of a run that has to survive kill -9.
//
// Users' files depend on what a section stores. So it stores types of its own, apart from those that it runs on, and
// reads every version that a release has written.
type Section interface {
	// Label returns the section's name, and the version that it writes.
	Label() Label

	// Save takes a copy of what is to be stored. The run waits for it, so slow work is left to the result.
	Save() (Encode, error)

	// Restore reads what a version has stored, before the part is used. It is not called if the state lacks the
	// section. It changes no file, since another section may yet refuse the state.
	Restore(version int, saved []byte) error
}

// A Label names a section, and says in which version of its format it is written.
type Label struct {
	Name    string
	Version int
}

// An Encode returns the bytes of a section as it was saved. Another goroutine may call it while the run goes on.
type Encode func() []byte

// JSON returns the [Encode] of a value that no one changes any more.
func JSON[Stored any](stored Stored) Encode {
	return func() []byte { return text.JSON(stored, "") }
}

// ParseJSON reads what [JSON] has encoded.
func ParseJSON[Stored any](saved []byte) (*Stored, error) {
	stored := new(Stored)
	if json.Unmarshal(saved, stored) != nil {
		return nil, ErrDamaged
	}
	return stored, nil
}

// ErrDamaged is the error for a state that is not as it was written.
var ErrDamaged = errors.New("it is damaged, or no paygraph state; remove it to start over")

// A Draft is sections that are saved, and not yet encoded.
type Draft []Drafted

// A Drafted is one section of a draft.
type Drafted struct {
	Label
	Encode Encode
}

// Save saves some sections.
func Save(sections ...Section) (Draft, error) {
	var draft Draft
	for _, section := range sections {
		encode, err := section.Save()
		if err != nil {
			return nil, err
		}
		draft = append(draft, Drafted{section.Label(), encode})
	}
	return draft, nil
}

// Encode encodes each section.
func (d Draft) Encode() State {
	var s State
	for _, section := range d {
		s = append(s, Encoded{section.Label, section.Encode()})
	}
	return s
}

// A State is the encoded sections of a run between two batches.
type State []Encoded

// An Encoded is one section of a state.
type Encoded struct {
	Label
	Data []byte
}

// Find returns the section with a label's name, or nil if there is none. It refuses one of a newer version.
func (s State) Find(label Label) (*Encoded, error) {
	i := slices.IndexFunc(s, func(e Encoded) bool { return e.Name == label.Name })
	if i < 0 {
		return nil, nil
	}
	if s[i].Version > label.Version {
		return nil, fmt.Errorf("its section %q has version %d, from a newer paygraph; this one reads up to version %d",
			label.Name, s[i].Version, label.Version)
	}
	return &s[i], nil
}

// Restore restores those of some sections that the state has, in their order.
func (s State) Restore(sections ...Section) error {
	for _, section := range sections {
		saved, err := s.Find(section.Label())
		if err != nil {
			return err
		}
		if saved == nil {
			continue
		}
		if err := section.Restore(saved.Version, saved.Data); err != nil {
			return err
		}
	}
	return nil
}

// With returns a state that has some sections in place of those with their names.
func (s State) With(sections ...Encoded) State {
	isReplaced := func(old Encoded) bool {
		return slices.ContainsFunc(sections, func(e Encoded) bool { return e.Name == old.Name })
	}
	return append(slices.DeleteFunc(slices.Clone(s), isReplaced), sections...)
}

// Size returns the bytes of all the sections.
func (s State) Size() (size int) {
	for _, section := range s {
		size += len(section.Data)
	}
	return size
}
