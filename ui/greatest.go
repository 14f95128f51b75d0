package ui

// greatestPage lists the moves in which the median went furthest, up to the moment on screen.
type greatestPage struct{}

func (greatestPage) content(s *scene, _ size) content {
	c := content{title: "Greatest moves so far"}
	c.empty = s.empty("the median has not moved since the first window filled")
	c.columns = moveColumns
	for _, move := range s.Greatest {
		c.rows = append(c.rows, s.moveRow(move))
	}
	return c
}
