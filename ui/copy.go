package ui

import (
	"io"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"paygraph/internal/text"
)

// copyChosen puts the chosen user's name on the clipboard.
func (m *model) copyChosen() tea.Cmd {
	name := m.chosen().user
	if name == "" {
		m.say("choose a row with a user first")
		return nil
	}
	terminal, now := m.terminal, m.now
	return func() tea.Msg { return flash{toClipboard(terminal, text.Printable(name)), now()} }
}

// toClipboard asks the terminal to copy a text, by OSC 52, and returns a sentence on that. No terminal says if it did.
func toClipboard(terminal io.Writer, copied string) string {
	// It is one write, so it cannot land in the middle of a frame.
	if _, err := io.WriteString(terminal, ansi.SetSystemClipboard(copied)); err != nil {
		return "cannot copy: " + err.Error()
	}
	return "sent to the terminal's clipboard: " + text.Clip(copied, 42)
}
