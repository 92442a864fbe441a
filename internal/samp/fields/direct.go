package fields

import (
	"reflect"
	"unsafe"

	"knight/internal/samp/protocol"
)

// Memory is where a message lies. Filters read every sync through it, because
// reflection takes several times as long.
type Memory struct{ start unsafe.Pointer }

// MemoryOf returns the memory of a message.
func MemoryOf(m protocol.Message) Memory { return Memory{reflect.ValueOf(m).UnsafePointer()} }

// IsNumber reports whether [Path.Read] can read the field. A bool counts as 0 or 1.
func (p *Path) IsNumber() bool { return p.kind <= reflect.Float32 }

// Read returns a number in a message, which must be of the type that the path was made for.
func (p *Path) Read(m Memory) float64 {
	if p.kind == reflect.Uint8 { // the most common, and short enough to be inlined
		return float64(*(*uint8)(unsafe.Add(m.start, p.offset)))
	}
	return p.read(m)
}

func (p *Path) read(m Memory) float64 {
	switch at := unsafe.Add(m.start, p.offset); p.kind {
	case reflect.Bool:
		return float64(*(*uint8)(at))
	case reflect.Uint16:
		return float64(*(*uint16)(at))
	case reflect.Uint32:
		return float64(*(*uint32)(at))
	case reflect.Int8:
		return float64(*(*int8)(at))
	case reflect.Int16:
		return float64(*(*int16)(at))
	case reflect.Int32:
		return float64(*(*int32)(at))
	case reflect.Float32:
		return float64(*(*float32)(at))
	}
	panic("a message has a field of type " + p.Type.String())
}

// Clone returns a copy of a message that shares no list with it.
func Clone(m protocol.Message) protocol.Message {
	clone := m.Spec().New()
	Copy(Of(clone), Of(m))
	return clone
}
