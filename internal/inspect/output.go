package inspect

import (
	"fmt"
	"strings"

	"paygraph/engine"
	"paygraph/internal/text"
)

// Text returns the report for a person. It ends with the command, if there is one.
func (r *Report) Text() string {
	var p text.Page
	sampled := "the first " + text.Count(r.Records, "record")
	if r.Whole {
		sampled = "all " + text.Count(r.Records, "record")
	}
	p.Line("%s is %s. This is from %s.", r.Input, r.Form, sampled)
	r.fieldRows(&p)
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

// fieldRows lists the first fields, and any later one that has a role.
func (r *Report) fieldRows(p *text.Page) {
	const listed = 40
	for i := range r.Fields {
		f := &r.Fields[i]
		role := r.roleOf(*f)
		if i >= listed && role == "" {
			continue
		}
		name := f.Name
		if f.Label != f.Name {
			name = strings.TrimSpace(name + " " + f.Label)
		}
		p.Row(role, text.Clip(name, 50), strings.Join(f.examples(), ", "))
	}
	if len(r.Fields) > listed {
		p.Row("", "…", "--json lists all "+text.Count(len(r.Fields), "field"))
	}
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
		Input:   r.Input,
		Form:    r.Form,
		Whole:   r.Whole,
		Records: r.Records,
		Flags:   arguments(r.Proposal.InputFlags()),
		Problem: r.Problem,

		// An empty list must be [], and not null.
		Fields:    []fieldSummary{},
		Guesses:   append([]string{}, r.Guesses...),
		Questions: append([]string{}, r.Questions...),
	}
	for i := range r.Fields {
		f := &r.Fields[i]
		s.Fields = append(s.Fields, fieldSummary{Name: f.Name, Role: r.roleOf(*f), Values: f.examples()})
	}
	if r.Problem == "" {
		s.trialSummary = &trialSummary{
			Payments: r.Trial.Payments,
			Invalid:  r.Trial.Invalid.Total(),
			First:    r.Trial.First,
			Last:     r.Trial.Last,
			Order:    r.Trial.Order,
			Window:   flagDuration(r.Proposal.Rules.Window),
			Command:  r.Command(),
		}
	}
	return text.JSON(s, "  ")
}
