package documents

import (
	"strconv"
	"strings"
)

// A page is held as a record until the path is found in it. So one that lacks the path, such as
// an API's error, reaches the decoder and is counted as invalid.
//
// Where the path meets a list, a number chooses one element. Any other step is looked for in each of them.

// amongRecords reports whether a value that begins here is a record: outside pages, or at the end of the path.
func (s *Splitter) amongRecords() bool { return s.PageDepth == 0 || s.step == len(s.Path) }

// nextStepIn reports whether the path's next step is looked for in the innermost bracket, and that is of this kind.
func (s *Splitter) nextStepIn(kind byte) bool {
	return !s.amongRecords() && len(s.Open) == s.PageDepth+s.Steps && s.innermost() == kind
}

// inListOnTheWay reports whether the innermost bracket is a list, in each element of which the path goes on.
func (s *Splitter) inListOnTheWay() bool { return s.nextStepIn('[') && !isIndex(s.Path[s.step]) }

func isIndex(step string) bool { return strings.Trim(step, "0123456789") == "" }

// retrace finds the next step of the path from the brackets that follow it.
func (s *Splitter) retrace() {
	s.step = 0
	for i := range s.Steps {
		if outer := s.Open[s.PageDepth-1+i]; outer == '{' || isIndex(s.Path[s.step]) {
			s.step++
		}
	}
}

// colon ends a key.
func (s *Splitter) colon() {
	if s.nextStepIn('{') {
		s.AtStep = strings.EqualFold(strings.TrimSuffix(string(s.Key), `"`), s.Path[s.step])
	}
}

// comma ends a value.
func (s *Splitter) comma() {
	s.AtStep = false
	if s.nextStepIn('[') {
		if index, err := strconv.Atoi(string(s.Key)); err == nil {
			s.atIndex(index + 1)
		}
	}
}

func (s *Splitter) atIndex(index int) {
	s.Key = strconv.AppendInt(s.Key[:0], int64(index), 10)
	s.AtStep = string(s.Key) == s.Path[s.step]
}

// enter takes an opening bracket, before it is among the open ones.
func (s *Splitter) enter(c byte) {
	if len(s.Open) >= maxDepth { // it will not be among them
		s.add(c, c == '{')
		return
	}
	isStep := s.AtStep && !s.amongRecords() && len(s.Open) == s.PageDepth+s.Steps || s.inListOnTheWay()
	opensPage := c == '{' && len(s.Path) > 0 && s.PageDepth == 0
	s.AtStep = false
	if isStep {
		s.Steps++
		s.retrace()
		if s.amongRecords() {
			s.Record = s.Record[:0] // the page has records, so it is not a record itself
		} else if c == '[' {
			s.atIndex(0)
		}
	}
	s.add(c, c == '{')
	if opensPage {
		s.PageDepth = len(s.Open) + 1
	}
}

// closeTo closes brackets until only depth of them are open.
func (s *Splitter) closeTo(depth int) {
	s.Open = s.Open[:depth]
	s.AtStep = false
	switch {
	case depth < s.PageDepth:
		s.PageDepth, s.Steps = 0, 0
	case s.PageDepth > 0 && depth < s.PageDepth+s.Steps:
		s.Steps = depth - s.PageDepth
		s.Key = s.Key[:0]
	default:
		return
	}
	s.retrace()
}
