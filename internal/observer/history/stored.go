package history

import (
	"slices"
	"sync"

	"paygraph/engine"
	"paygraph/internal/feed"
	"paygraph/internal/state"
)

// A state holds at most storedCheckpoints evenly spaced checkpoints, besides those at rotations. With many inputs it
// holds fewer, since each checkpoint has a cursor for every input.
const (
	storedCheckpoints = 24
	storedCursors     = 1000
)

type storedHistory struct {
	Bytes       int64              `json:"bytes"`
	Checkpoints []storedCheckpoint `json:"checkpoints"` // oldest first
}

type storedCheckpoint struct {
	Sections state.Packed `json:"sections"` // of the monitor and the feed

	// These are of the graph, whose edges are not stored.
	Users  int    `json:"users"`
	Edges  int    `json:"edges"`
	Median uint32 `json:"median"`

	Bytes int64  `json:"bytes"`
	Next  uint32 `json:"next,omitempty"`
	Kept  bool   `json:"kept,omitempty"` // it is pinned

	Era      int  `json:"era,omitempty"`
	OpensEra bool `json:"opens_era,omitempty"`
}

// Label implements [state.Section].
func (*History) Label() state.Label { return state.Label{Name: "history", Version: 1} }

// Save implements [state.Section]. The feed must be a [feed.Durable].
func (h *History) Save() (state.Encode, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	stored := storedHistory{Bytes: h.bytes}
	var packs []func() state.Packed
	for _, c := range h.worthStoring() {
		if err := h.preparePacking(c); err != nil {
			return nil, err
		}
		packs = append(packs, c.pack)
		stored.Checkpoints = append(stored.Checkpoints, storedCheckpoint{
			Users:    c.Figures.Users,
			Edges:    c.Figures.Edges,
			Median:   uint32(c.Figures.Median),
			Bytes:    c.bytes,
			Next:     c.next,
			Kept:     c.pinned,
			Era:      c.era,
			OpensEra: c.opensEra,
		})
	}
	return func() []byte {
		for i, pack := range packs {
			stored.Checkpoints[i].Sections = pack()
		}
		return state.JSON(stored)()
	}, nil
}

// worthStoring returns the first checkpoint, the newest of the pinned ones, and others evenly spread.
func (h *History) worthStoring() (chosen []*checkpoint) {
	spacing := h.bytes / int64(h.capForInputs(storedCheckpoints, storedCursors))
	roomForPinned := h.capForInputs(pinnedCheckpoints, storedCursors)
	for i := range slices.Backward(h.checkpoints) {
		c := &h.checkpoints[i]
		if c.pinned {
			roomForPinned--
		}
		isApart := len(chosen) == 0 || chosen[len(chosen)-1].bytes-c.bytes > spacing
		isNeeded := i == 0 || c.opensEra || c.pinned && roomForPinned >= 0
		isAwaited := c.cursor != nil && c.cursor.InputMissing()
		if (isNeeded || isApart) && !isAwaited {
			chosen = append(chosen, c)
		}
	}
	slices.Reverse(chosen)
	return chosen
}

// preparePacking sets a checkpoint's pack.
// A checkpoint never changes, so however many states hold it, it is packed once.
func (h *History) preparePacking(c *checkpoint) error {
	if c.pack != nil {
		return nil
	}
	draft, err := c.Save()
	if err != nil {
		return err
	}
	draft = append(draft, h.feed.(feed.Durable).SaveCursor(c.cursor))
	c.pack = sync.OnceValue(func() state.Packed { return draft.Encode().Pack() })
	return nil
}

// Restore implements [state.Section]. The feed must be restored already.
// A checkpoint that does not fit costs only a part of the past.
func (h *History) Restore(_ int, saved []byte) error {
	stored, err := state.ParseJSON[storedHistory](saved)
	if err != nil {
		return err
	}
	h.bytes = stored.Bytes
	lines := int64(-1)
	for _, one := range stored.Checkpoints {
		c, err := h.restoreCheckpoint(one)
		if err == nil && (c.Figures.Lines() > lines || c.opensEra) {
			h.checkpoints = append(h.checkpoints, c)
			lines = c.Figures.Lines()
		}
	}
	return nil
}

func (h *History) restoreCheckpoint(stored storedCheckpoint) (c checkpoint, err error) {
	sections, err := stored.Sections.Unpack()
	if err != nil {
		return c, err
	}
	c = checkpoint{
		bytes:    stored.Bytes,
		next:     stored.Next,
		pinned:   stored.Kept,
		era:      stored.Era,
		opensEra: stored.OpensEra,
	}
	c.pack = func() state.Packed { return stored.Sections }
	if c.era == h.era {
		c.cursor, err = h.feed.(feed.Durable).RestoreCursor(sections)
		if err != nil {
			return c, err
		}
	}
	m := h.blankMonitor(c.era)
	if m == nil {
		return c, errNotKept
	}
	c.Checkpoint, err = m.RestoreCheckpoint(sections)
	if err != nil {
		return c, err
	}
	c.Figures.Users = stored.Users
	c.Figures.Edges = stored.Edges
	c.Figures.Median = engine.Median(stored.Median)
	return c, nil
}
