package ui

import (
	"io"
	"regexp"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/text"
)

// copyChosen puts the chosen record on the clipboard, or else the chosen user's name.
func (m *model) copyChosen() tea.Cmd {
	l := m.chosen()
	if l == (link{}) {
		l = m.subject()
	}
	ctx, run := m.ctx, m.run
	terminal, now := m.terminal, m.now
	switch {
	case l.record != 0:
		return func() tea.Msg {
			record, err := run.Record(ctx, l.record)
			if err != nil {
				return flash{"the record cannot be read again: " + err.Error(), now()}
			}
			return flash{toClipboard(terminal, printableRecord(record.Text)), now()}
		}
	case l.user != "":
		return func() tea.Msg { return flash{toClipboard(terminal, text.Printable(l.user)), now()} }
	}
	m.say("choose a row with a user or a record first")
	return nil
}

// betweenSeparators finds the stretches between tabs and line endings, which are part of a record's form.
var betweenSeparators = regexp.MustCompile(`[^\t\r\n]+`)

// printableRecord spells out what a terminal would obey, should the record be pasted into one.
func printableRecord(record string) string {
	return betweenSeparators.ReplaceAllStringFunc(record, text.Printable)
}

// longestCopy is about as much as terminals take, in bytes.
const longestCopy = 64 << 10

// toClipboard asks the terminal to copy a text, by OSC 52, and returns a sentence on that. No terminal says if it did.
func toClipboard(terminal io.Writer, copied string) string {
	if len(copied) > longestCopy {
		return "that is too long for a terminal's clipboard; paygraph explain --line prints it"
	}
	// It is one write, so it cannot land in the middle of a frame.
	if _, err := io.WriteString(terminal, ansi.SetSystemClipboard(copied)); err != nil {
		return "cannot copy: " + err.Error()
	}
	return "sent to the terminal's clipboard: " + text.Clip(copied, 42)
}
