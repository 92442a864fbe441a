// Package owner records what belongs to a script, so that a reload or an unload
// can remove exactly that, without looking at what other scripts have.
package owner

import "iter"

// Item is something that an owner can remove from the server.
type Item interface{ Drop() }

// Owner is a list of items, oldest first. Its zero value is empty and ready.
// An Owner is an Item too, so a short-lived owner can belong to a longer-lived one.
type Owner struct {
	first, last *Entry
	count       int
}

// Entry is an item's place in its owner's list.
type Entry struct {
	owner      *Owner // nil once released or dropped
	prev, next *Entry
	item       Item
}

// Add gives an item to o. If the item ends before o drops it, it must call
// [Entry.Release]. A nil owner stands for the server itself: it records nothing
// and returns nil.
func (o *Owner) Add(item Item) *Entry {
	if o == nil {
		return nil
	}
	e := &Entry{owner: o, prev: o.last, item: item}
	if o.last == nil {
		o.first = e
	} else {
		o.last.next = e
	}
	o.last = e
	o.count++
	return e
}

type dropFunc func()

func (f dropFunc) Drop() { f() }

// OnDrop is [Owner.Add] for an item that drop removes.
func (o *Owner) OnDrop(drop func()) *Entry { return o.Add(dropFunc(drop)) }

// Drop drops every item, oldest first, and leaves o empty and usable. An item
// may release others meanwhile, or add more, which are dropped too.
func (o *Owner) Drop() {
	for o.first != nil {
		item := o.first.item
		o.first.Release()
		item.Drop()
	}
}

// Len is the number of items.
func (o *Owner) Len() int { return o.count }

// All yields the items, oldest first. The loop must not change the owner.
func (o *Owner) All() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for e := o.first; e != nil && yield(e.item); {
			e = e.next
		}
	}
}

// Release takes the item from its owner without dropping it. It does nothing to
// an entry that is nil, released or dropped.
func (e *Entry) Release() {
	if e == nil || e.owner == nil {
		return
	}
	o := e.owner
	if e.prev == nil {
		o.first = e.next
	} else {
		e.prev.next = e.next
	}
	if e.next == nil {
		o.last = e.prev
	} else {
		e.next.prev = e.prev
	}
	o.count--
	*e = Entry{}
}
