package rpc

import (
	"cmp"
	"slices"
)

// handlerList links the handlers of one id as they are tried: by priority, rank and
// age, and the plain one last. Adding or removing one walks none of the others.
type handlerList struct {
	first *Handler
	// tails has the last handler of each priority and rank, and the plain one, in order.
	tails []*Handler
}

func compareRanks(a, b *Handler) int {
	switch {
	case a.plain == b.plain:
		return cmp.Or(cmp.Compare(b.options.Priority, a.options.Priority), cmp.Compare(a.options.Rank, b.options.Rank))
	case a.plain:
		return 1
	}
	return -1
}

func (c *handlerList) all(yield func(*Handler) bool) {
	for h := c.first; h != nil && yield(h); {
		h = h.next
	}
}

func (c *handlerList) add(h *Handler) {
	i, known := slices.BinarySearchFunc(c.tails, h, compareRanks)
	if known {
		h.prev, c.tails[i] = c.tails[i], h
	} else {
		c.tails = slices.Insert(c.tails, i, h)
		if i > 0 {
			h.prev = c.tails[i-1]
		}
	}
	link := c.linkTo(h)
	h.list, h.next, *link = c, *link, h
	if h.next != nil {
		h.next.prev = h
	}
}

func (c *handlerList) remove(h *Handler) {
	switch i, _ := slices.BinarySearchFunc(c.tails, h, compareRanks); {
	case c.tails[i] != h:
	case h.prev != nil && compareRanks(h.prev, h) == 0:
		c.tails[i] = h.prev
	default:
		c.tails = slices.Delete(c.tails, i, i+1)
	}
	*c.linkTo(h) = h.next
	if h.next != nil {
		h.next.prev = h.prev
	}
	h.list, h.prev, h.next = nil, nil, nil
}

// linkTo returns the pointer that leads to h's place.
func (c *handlerList) linkTo(h *Handler) **Handler {
	if h.prev == nil {
		return &c.first
	}
	return &h.prev.next
}

func (c *handlerList) removePlain() *Handler {
	if len(c.tails) == 0 || !c.tails[len(c.tails)-1].plain {
		return nil
	}
	plain := c.tails[len(c.tails)-1]
	c.remove(plain)
	return plain
}

// clear removes them all, and returns how many there were.
func (c *handlerList) clear() (count int) {
	for h := c.first; h != nil; count++ {
		next := h.next
		h.list, h.prev, h.next = nil, nil, nil
		h = next
	}
	*c = handlerList{}
	return count
}
