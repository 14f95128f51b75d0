// Package inspect looks at a sample of a new file, and proposes the flags that read it.
//
// It is the only part of paygraph that guesses. It says what it guessed, asks for what it
// cannot know, and tries its proposal with the real decoder.
package inspect

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"paygraph/internal/decode"
	"paygraph/internal/decode/lines"
	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/source/file/packed"
	"paygraph/internal/text"
)

// A Report is what a file seems to hold.
type Report struct {
	Input    string // the one that was sampled
	Others   int    // inputs beside it
	Form     string // in words
	Whole    bool   // the sample is all of the file
	Records  int    // in the sample
	Fields   []Field
	Proposal Settings
	Trial    Trial

	Guesses   []string // each choice, with its grounds
	Questions []string // what the file does not say, and what the proposal assumes
	Problem   string   // why the proposal cannot be run; empty if it can

	Config string // the file that the proposal was written to, if it was

	hasEmptyKey bool // a record has a value under the JSON key "", which is not among the fields
}

// Inputs inspects the first of some inputs that is not empty. The proposal keeps the settings that are given.
func Inputs(ctx context.Context, inputs []source.Input, given Settings) (*Report, error) {
	for _, input := range inputs {
		r, err := inspectInput(ctx, input, given, len(inputs)-1)
		if r != nil || err != nil {
			return r, err
		}
	}
	if len(inputs) == 1 {
		return nil, fmt.Errorf("%s is empty", inputs[0].Name())
	}
	return nil, errors.New("the inputs are all empty")
}

// inspectInput returns the report on an input that has so many others beside it, or nil if it is empty.
func inspectInput(ctx context.Context, input source.Input, given Settings, others int) (*Report, error) {
	s, err := takeSample(ctx, input, given)
	if err != nil {
		return nil, err
	}
	if len(s.contents.Sheets) > 1 {
		return inspectSheets(ctx, input.Name(), s.contents.Sheets, given, others)
	}
	text := s.text(given.Decode.Encoding)
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, nil
	}
	r := &Report{Input: input.Name(), Others: others, Proposal: given, Whole: s.whole}
	r.examine(s, text)
	return r, nil
}

// inspectSheets returns the report on that sheet of a workbook whose sample has most payments.
func inspectSheets(
	ctx context.Context, path string, sheets []string, given Settings, others int,
) (best *Report, _ error) {
	for _, sheet := range sheets {
		given.Member = sheet
		r, err := inspectInput(ctx, file.New(path, given.fileOptions()), given, others)
		if err != nil {
			return nil, err
		}
		if best == nil || r != nil && r.Trial.Payments > best.Trial.Payments {
			best = r
		}
	}
	if best != nil {
		best.guess("of the sheets %s, this one has most payments; a run reads only one", text.List(sheets))
	}
	return best, nil
}

// examine fills in a report from a sample and its text. Each step builds on those before it.
func (r *Report) examine(s *sample, text []byte) {
	r.survey(s, text)
	try := func() { r.try(s) }
	for _, step := range []func(){
		r.chooseFields, r.checkLists, r.chooseAmount, r.chooseDirection, r.chooseID, r.chooseCase, r.chooseWhere, try,
	} {
		if r.Problem == "" {
			step()
		}
	}
	if r.Others > 0 {
		r.guess("the other inputs, %d of them, have the same fields", r.Others)
	}
}

// survey finds the form of a sample, and its fields.
func (r *Report) survey(s *sample, text []byte) {
	o := &r.Proposal.Decode
	packing := s.contents.Innermost()
	r.Proposal.impliedFormat = decode.Options{}.ForFile(s.contents.Name, packing).Format
	otherOptionImpliesFormat := o.For("a.csv").Format == o.For("a.jsonl").Format
	if o.Format == "" && !otherOptionImpliesFormat {
		o.Format = formatOf(text)
	}
	*o = o.ForFile("", packing)
	if o.Format.IsTable() {
		r.surveyTable(text)
	} else {
		r.surveyJSON(s, text)
	}
	for _, packing := range slices.Backward(s.contents.Packings) {
		r.Form += ", in " + packing
	}
	switch packing {
	case packed.Parquet:
		r.Form = packing
	case packed.XLSX:
		r.Form = fmt.Sprintf("a workbook, with the sheet %q", s.contents.Name)
	}
	r.checkEncoding(text)
}

func (r *Report) guess(format string, args ...any) {
	r.Guesses = append(r.Guesses, fmt.Sprintf(format, args...))
}

func (r *Report) ask(format string, args ...any) {
	r.Questions = append(r.Questions, fmt.Sprintf(format, args...))
}

// formatOf takes a text for JSON if it starts like an array or a pretty-printed object,
// or if half of its first lines look like JSON.
func formatOf(text []byte) decode.Format {
	const enoughLines = 100
	var all, json int
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(lines.Clean(line))
		if len(line) == 0 {
			continue
		}
		if line[0] == '{' || hasLogPrefix(line) {
			json++
		}
		all++
		if all == enoughLines {
			break
		}
	}
	if isSpread(text) || 2*json >= all {
		return decode.JSONLines
	}
	return decode.CSV
}

// checkEncoding asks for the encoding of a text that is not UTF-8. It cannot be guessed.
func (r *Report) checkEncoding(text []byte) {
	wholeLines := text[:bytes.LastIndexByte(text, '\n')+1]
	switch {
	case bytes.Count(text, []byte{0}) > len(text)/4:
		r.Problem = "it is not UTF-8 text; for UTF-16 without a byte order mark, add --encoding utf-16le or utf-16be"
	case !utf8.Valid(wholeLines):
		r.ask("The text is not UTF-8. Which encoding is it? " +
			"Without --encoding, such as windows-1252, names are compared and shown as bytes.")
	}
}
