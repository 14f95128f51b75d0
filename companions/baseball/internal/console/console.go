// Package console writes what a person reads: steps as they go, and messages.
package console

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// A Console writes to a terminal or a log. What it writes has no control characters and no passwords.
type Console struct{ w io.Writer }

// New returns a console that writes to w.
func New(w io.Writer) Console { return Console{w} }

// Say writes one message under the program's name.
func (c Console) Say(message string) { c.write("baseball: " + safe(message) + "\n") }

// Step shows a step's name while it runs, and then ends the line with the
// time that it took. It returns the step's result, or its error under that name.
func Step[T any](c Console, name string, run func() (T, error)) (T, error) {
	c.write(fmt.Sprintf("%-44s ", safe(name)))
	began := time.Now()
	result, err := run()
	if err != nil {
		c.write(" failed\n")
		return result, fmt.Errorf("%s: %w", name, err)
	}
	c.write(fmt.Sprintf("%5.1f s\n", time.Since(began).Seconds()))
	return result, nil
}

func (c Console) write(text string) {
	_, _ = io.WriteString(c.w, text) // there is nowhere else to complain
}

// A message may quote an argument that was meant as an address, and not understood as one.
var (
	passwordBeforeHost = regexp.MustCompile(`(\w:)(?:[^\s/]|/[^\s/])\S*@`)
	passwordParameter  = regexp.MustCompile(`(?i)((?:password|token)=)\S+`)
)

func safe(text string) string {
	text = passwordBeforeHost.ReplaceAllString(text, "${1}***@")
	text = passwordParameter.ReplaceAllString(text, "${1}***")
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
