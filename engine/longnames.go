package engine

// longNames has the text of the names that do not fit a key.
//
// Addresses and UUIDs are such names, so a whole feed may have no other. Each has one cache line, with no pointer.
type longNames struct {
	cells  []cell            // by id, as far as the last with a long name
	longer map[userID]string // those that do not fit a cell either
}

type cell struct {
	size uint8 // zero if the name is not here
	text [63]byte
}

// is reports whether a user's name is a long one with this text.
func (l *longNames) is(id userID, text []byte) bool {
	if int(id) >= len(l.cells) {
		return false
	}
	if c := &l.cells[id]; c.size > 0 {
		return string(c.text[:c.size]) == string(text)
	}
	return l.longer[id] == string(text)
}

// set stores a user's long name. A nil text means that the user's name is short.
func (l *longNames) set(id userID, text []byte) {
	if text == nil && int(id) >= len(l.cells) {
		return
	}
	for len(l.cells) <= int(id) {
		l.cells = extended(l.cells)
	}
	c := &l.cells[id]
	c.size = 0
	if len(l.longer) > 0 {
		delete(l.longer, id)
	}
	if len(text) <= len(c.text) {
		c.size = uint8(copy(c.text[:], text))
	} else {
		l.longer[id] = string(text)
	}
}

func (l *longNames) text(id userID) string {
	if c := &l.cells[id]; c.size > 0 {
		return string(c.text[:c.size])
	}
	return l.longer[id]
}

func (l *longNames) appendTo(buf []byte, id userID) []byte {
	if c := &l.cells[id]; c.size > 0 {
		return append(buf, c.text[:c.size]...)
	}
	return append(buf, l.longer[id]...)
}
