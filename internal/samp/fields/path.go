package fields

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"knight/internal/samp/protocol"
	"knight/internal/text/suggest"
)

// Path selects a field of a message, or a field within one, such as "pos.z".
type Path struct {
	Index []int
	Type  reflect.Type

	offset uintptr
	kind   reflect.Kind
}

// PathOf looks a dotted name up in a struct type.
func PathOf(t reflect.Type, name string) (Path, error) {
	path := Path{Type: t}
	for part := range strings.SplitSeq(name, ".") {
		if path.Type.Kind() != reflect.Struct {
			return Path{}, fmt.Errorf("%s has no field %q", t.Name(), name)
		}
		f, err := fieldNamed(path.Type, part)
		if err != nil {
			return Path{}, err
		}
		for _, i := range f.Index {
			path = path.Field(i)
		}
	}
	return path, nil
}

// Field goes on from a struct to its field i.
func (p Path) Field(i int) Path {
	f := p.Type.Field(i)
	return Path{slices.Concat(p.Index, f.Index), f.Type, p.offset + f.Offset, f.Type.Kind()}
}

// In returns the field within a struct.
func (p Path) In(v reflect.Value) reflect.Value {
	for _, i := range p.Index {
		v = v.Field(i)
	}
	return v
}

// Names lists the fields of a struct type.
func Names(t reflect.Type) []string {
	var names []string
	for _, f := range protocol.FieldsOf(t) {
		names = append(names, f.Name)
	}
	return names
}

func fieldNamed(t reflect.Type, name string) (protocol.Field, error) {
	for _, f := range protocol.FieldsOf(t) {
		if f.Name == name {
			return f, nil
		}
	}
	names := Names(t)
	hint := suggest.Hint(name, names)
	if hint == "" && len(names) > 0 {
		hint = "; it has " + strings.Join(names, ", ")
	}
	return protocol.Field{}, fmt.Errorf("%s has no field %q%s", t.Name(), name, hint)
}

// Of returns the struct of a message. Its fields can be set.
func Of(m protocol.Message) reflect.Value { return reflect.ValueOf(m).Elem() }

// Equal reports whether two values of one field's type are the same.
func Equal(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if !Equal(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = Equal(a.Index(i), b.Index(i))
		}
		return same
	}
	return a.Equal(b)
}

// Copy sets dst to src, so that the two share no list.
func Copy(dst, src reflect.Value) {
	switch {
	case dst.Type().Comparable(): // it holds no slice
		dst.Set(src)
	case dst.Kind() == reflect.Struct:
		for i := range dst.NumField() {
			Copy(dst.Field(i), src.Field(i))
		}
	default:
		items := dst
		if dst.Kind() == reflect.Slice {
			items = reflect.MakeSlice(dst.Type(), src.Len(), src.Len())
		}
		for i := range src.Len() {
			Copy(items.Index(i), src.Index(i))
		}
		dst.Set(items)
	}
}
