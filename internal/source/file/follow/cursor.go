package follow

import (
	"slices"

	"paygraph/internal/source/file/content"
)

// A Cursor is how far a file has been read, and all it takes to find its text
// again under another name. Cursors are stored, so the JSON names must stay.
type Cursor struct {
	Home string `json:"home"` // where the live file was, with symlinks resolved
	Identity
	content.Prefix // what was read

	// Total is the bytes that were read in all files, plus one: zero is for a state of version 1 or 2, which had none.
	Total int64 `json:"total,omitempty"`

	NewFile bool `json:"new_file,omitempty"` // the next bytes are the first of a file that follows another
	Behind  bool `json:"behind,omitempty"`   // the file was seen to have more
	Whole   bool `json:"whole,omitempty"`    // it is packed, and was read to its end
	Retired bool `json:"retired,omitempty"`  // no more will be read; see [Options.Listed]

	OldDir string `json:"old_dir,omitempty"` // another folder in which a copy has turned up

	// Neither list is ever changed in place.
	Past  []Finished `json:"past,omitempty"`
	Queue []Queued   `json:"queue,omitempty"`

	Forgotten int64 `json:"forgotten,omitempty"` // the latest time of a file that was dropped from Past
}

// An Identity is how a text is known, whatever its file is called by then. A zero ID is no file.
type Identity struct {
	ID   content.ID     `json:"id"`
	Seen content.Prefix `json:"seen,omitzero"` // its opening, until that has been read

	// Modified is the live file's time at the last look, in Unix nanoseconds. No later piece of the feed is older.
	Modified int64 `json:"modified"`

	// Repeated is how much of the text another input has read, in another file.
	Repeated int64 `json:"repeated,omitempty"`
}

// Finished is a text that is not to be read again, in any file.
type Finished struct {
	content.ID // zero if the text is in no file any more
	content.Prefix
	Modified int64 `json:"modified,omitempty"` // of its file when that had no more, if it is known

	Unread  bool `json:"unread,omitempty"`  // lines may follow it whose loss was reported
	Skipped bool `json:"skipped,omitempty"` // it was rotated before the run began, and Prefix is only its opening
}

// Queued is a file that was there when its input was found, and waits for its turn.
type Queued struct {
	Path string `json:"path"` // where it was then
	Identity
}

// QueueOf returns a file as it waits in a queue.
func QueueOf(f *content.File) Queued {
	return Queued{f.Path, Identity{ID: f.ID, Seen: f.Opening(), Modified: f.Modified()}}
}

// known returns the most that is known of the current text.
func (c *Cursor) known() content.Prefix {
	if c.Seen.Offset > c.Offset {
		return c.Seen
	}
	return c.Prefix
}

// isAtEnd reports whether all that was seen of the current text has been read.
func (c *Cursor) isAtEnd() bool { return !c.Behind && c.Seen.Offset <= c.Offset }

func (c *Cursor) inFile() bool { return c.ID != content.ID{} }

// minPast is how many texts Past holds at least.
const minPast = 32

// finish adds a text to the past. Older ones are forgotten once their times alone show that they are old.
func (c *Cursor) finish(f Finished) {
	c.Forgotten = c.forgottenUpTo()
	var past []Finished
	for i, p := range c.Past {
		if i >= len(c.Past)-minPast || p.Modified >= c.Modified {
			past = append(past, p)
		} else {
			c.Forgotten = max(c.Forgotten, p.Modified)
		}
	}
	past = append(past, f)
	c.Past = past
}

// forgottenUpTo returns the time up to which a rotated copy is one that was read and forgotten.
func (c *Cursor) forgottenUpTo() int64 {
	if c.Total == 0 && c.Forgotten == 0 && len(c.Past) > minPast { // version 2 did not note it
		return c.Past[0].Modified
	}
	return c.Forgotten
}

// hasFinished reports whether a file has one of the texts of the past, or a part of one.
func (c *Cursor) hasFinished(f *content.File) bool {
	return slices.ContainsFunc(c.Past, func(past Finished) bool {
		if f.RelationTo(past.Prefix, past.Modified) != content.Unrelated {
			return true
		}
		unreadable := len(f.Head()) == 0
		return unreadable && f.HasModTime(past.Modified)
	})
}
