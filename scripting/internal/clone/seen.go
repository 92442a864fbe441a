package clone

import (
	"reflect"

	"github.com/dop251/goja"
)

// pageSlots is how many objects that lie side by side in memory share one entry of the map.
const pageSlots = 16

var slotSize = reflect.TypeFor[goja.Object]().Size()

// seenObjects finds the copy of an object by its address, which Go never changes. Objects that were
// made together lie together, so this misses the processor's cache far less than a map of objects.
type seenObjects struct {
	pages map[uintptr]*[pageSlots]seenObject
	// last is the page with the number lastNumber.
	last       *[pageSlots]seenObject
	lastNumber uintptr
}

type seenObject struct {
	// object is held so that no other gets its address.
	object *goja.Object
	node   *node
}

// slot returns the place for an object's copy.
func (s *seenObjects) slot(o *goja.Object) *seenObject {
	at := reflect.ValueOf(o).Pointer() / slotSize
	if number := at / pageSlots; number != s.lastNumber {
		s.last, s.lastNumber = s.pages[number], number
		if s.last == nil {
			s.last = new([pageSlots]seenObject)
			s.pages[number] = s.last
		}
	}
	return &s.last[at%pageSlots]
}
