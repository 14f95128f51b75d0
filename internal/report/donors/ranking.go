package donors

// A ranking keeps the amounts up to a percentile's rank in one heap and the rest in
// another, so that the ranked one is on top and adding one costs O(log n).
type ranking struct {
	upTo  heap
	above heap // negated, so that the least is on top
}

func (p *ranking) count() int { return len(p.upTo) + len(p.above) }

// add takes an amount, and returns the one that is now at the percentile.
func (p *ranking) add(amount cents, percentile Percentile) cents {
	if len(p.upTo) == 0 || amount <= p.upTo[0] {
		p.upTo.push(amount)
	} else {
		p.above.push(-amount)
	}
	rank := percentile.rank(p.count())
	switch {
	case len(p.upTo) < rank:
		p.upTo.push(-p.above.pop())
	case len(p.upTo) > rank:
		p.above.push(-p.upTo.pop())
	}
	return p.upTo[0]
}

// A heap has its greatest amount first. container/heap would allocate for each one.
type heap []cents

func (h *heap) push(amount cents) {
	*h = append(*h, amount)
	s := *h
	for i := len(s) - 1; i > 0; {
		parent := (i - 1) / 2
		if s[parent] >= s[i] {
			break
		}
		s[i], s[parent] = s[parent], s[i]
		i = parent
	}
}

func (h *heap) pop() cents {
	s := *h
	top := s[0]
	last := len(s) - 1
	s[0] = s[last]
	*h = s[:last]
	for i := 0; 2*i+1 < last; {
		child := 2*i + 1
		if child+1 < last && s[child+1] > s[child] {
			child++
		}
		if s[i] >= s[child] {
			break
		}
		s[i], s[child] = s[child], s[i]
		i = child
	}
	return top
}

// top returns the greatest amount, or zero if there is none.
func (h *heap) top() cents {
	if len(*h) == 0 {
		return 0
	}
	return (*h)[0]
}
