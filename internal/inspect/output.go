package inspect

import (
	"fmt"
	"slices"
	"strings"

	"paygraph/engine"
	"paygraph/internal/text"
)

// examples returns a few different values of a field, clipped.
func (f *Field) examples() []string {
	examples := []string{}
	for _, value := range f.Values {
		if value = text.Clip(value, 28); value != "" && len(examples) < 3 && !slices.Contains(examples, value) {
			examples = append(examples, value)
		}
	}
	return examples
}

// roleOf returns "time", "date", "actor", "target" or "".
func (r *Report) roleOf(f *Field) string {
	o := &r.Proposal.Decode
	for role, name := range map[string]string{"time": o.Time, "date": o.Date, "actor": o.Actor, "target": o.Target} {
		if r.given(name) == f {
			return role
		}
	}
	return ""
}

// Text returns the report for a person. It ends with the command, if there is one.
func (r *Report) Text() string {
	var p text.Page
	sampled := "the first " + text.Count(r.Records, "record")
	if r.Whole {
		sampled = "all " + text.Count(r.Records, "record")
	}
	p.Line("%s is %s. This is from %s.", r.Input, r.Form, sampled)

	const listed = 40
	for i := range r.Fields {
		if f := &r.Fields[i]; i < listed || r.roleOf(f) != "" {
			name := f.Name
			if f.Label != f.Name {
				name = strings.TrimSpace(name + " " + f.Label)
			}
			p.Row(r.roleOf(f), text.Clip(name, 50), strings.Join(f.examples(), ", "))
		}
	}
	if len(r.Fields) > listed {
		p.Row("", "…", "--json lists all "+text.Count(len(r.Fields), "field"))
	}
	p.Table("Fields")
	if r.Problem == "" {
		r.trialRows(&p)
	}
	p.Table("Payments")
	for _, guess := range r.Guesses {
		p.Row(guess)
	}
	p.Table("Guessed")
	for _, question := range r.Questions {
		p.Row(question)
	}
	p.Table("Only you can know")
	if r.Problem == "" {
		p.Row(r.Command())
	}
	p.Table("Run")
	return p.String()
}

func (r *Report) trialRows(p *text.Page) {
	t := &r.Trial
	p.Row("valid", text.Number(t.Payments))
	for _, reason := range t.Invalid.Ranked() {
		p.Row("invalid", text.Number(reason.Count)+" × "+reason.String())
	}
	span := fmt.Sprintf("%s to %s, %s", t.First, t.Last, text.Seconds(t.Last-t.First))
	if !t.Spanned {
		span += ", in the sample; the file goes on"
	}
	p.Row("span", span)
	p.Row("order", string(t.Order))
	p.Row("window", flagDuration(r.Proposal.Rules.Window)+" usually holds "+text.Count(t.InWindow, "payment"))
}

// summary is the JSON form of a report. Programs read it, so names may be added but must not change.
type summary struct {
	Input     string         `json:"input"`
	Form      string         `json:"form"`
	Whole     bool           `json:"whole"`
	Records   int            `json:"records"`
	Fields    []fieldSummary `json:"fields"`
	Guesses   []string       `json:"guesses"`
	Questions []string       `json:"questions"`
	Flags     []string       `json:"flags"`
	Problem   string         `json:"problem,omitempty"`
	*trialSummary
}

type fieldSummary struct {
	Name   string   `json:"name"`
	Role   string   `json:"role,omitempty"`
	Values []string `json:"values"`
}

type trialSummary struct {
	Payments int         `json:"payments"`
	Invalid  int64       `json:"invalid"`
	First    engine.Time `json:"first"`
	Last     engine.Time `json:"last"`
	Order    Order       `json:"order"`
	Window   string      `json:"window"`
	Command  string      `json:"command"`
}

// JSON returns the report for a program.
func (r *Report) JSON() []byte {
	s := summary{
		Input: r.Input, Form: r.Form, Whole: r.Whole, Records: r.Records, Fields: []fieldSummary{},
		Guesses: append([]string{}, r.Guesses...), Questions: append([]string{}, r.Questions...),
		Flags: arguments(r.Proposal.InputFlags()), Problem: r.Problem,
	}
	for i := range r.Fields {
		f := &r.Fields[i]
		s.Fields = append(s.Fields, fieldSummary{f.Name, r.roleOf(f), f.examples()})
	}
	if t := &r.Trial; r.Problem == "" {
		s.trialSummary = &trialSummary{t.Payments, t.Invalid.Total(), t.First, t.Last, t.Order, flagDuration(r.Proposal.Rules.Window), r.Command()}
	}
	return text.JSON(s, "  ")
}
