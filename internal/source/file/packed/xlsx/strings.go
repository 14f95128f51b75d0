package xlsx

import (
	"archive/zip"
	"errors"
	"strconv"
)

// sharedStrings is the table that cells of text refer to. It is read only as far as it is needed.
type sharedStrings struct {
	part   *zip.File // nil if there is none
	stream *stream
	known  []string
}

// finish checks the strings that were read against the archive's checksum.
func (s *sharedStrings) finish() error {
	if s.stream == nil {
		return nil
	}
	return s.stream.finish()
}

var errNoString = errors.New("a cell refers to a string that is not there")

// at returns the string that a cell's value is the number of.
func (s *sharedStrings) at(number string) (string, error) {
	index, err := strconv.Atoi(number)
	if err != nil || index < 0 || s.part == nil {
		return "", errNoString
	}
	if s.stream == nil {
		s.stream, err = openStream(s.part)
		if err != nil {
			return "", err
		}
	}
	for index >= len(s.known) {
		if err := s.readOne(); err != nil {
			return "", err
		}
	}
	return s.known[index], nil
}

func (s *sharedStrings) readOne() error {
	_, found, err := s.stream.next("si", "sst")
	if err != nil {
		return err
	}
	if !found {
		return errNoString
	}
	text, err := s.stream.value("si")
	s.known = append(s.known, text)
	return err
}
