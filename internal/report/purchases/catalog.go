package purchases

// A catalog has the department of each product. Most ids are small, and an array finds those sooner than a map.
type catalog struct {
	small []*department
	large map[uint64]*department
}

const maxSmallID = 1 << 20

// departmentOf returns nil for an unknown product.
func (c *catalog) departmentOf(product uint64) *department {
	if product < uint64(len(c.small)) {
		return c.small[product]
	}
	return c.large[product]
}

func (c *catalog) add(product uint64, d *department) {
	if product > maxSmallID {
		c.large[product] = d
		return
	}
	for uint64(len(c.small)) <= product {
		c.small = append(c.small, nil)
	}
	c.small[product] = d
}
