package protocol

import (
	"reflect"
	"strings"
	"sync"
	"unicode"
)

// Field is one field of a message, or of a struct within a message.
type Field struct {
	// Name is what users see, such as "camera_pos".
	Name string
	// GoName and Index select the field in Go source and by reflection.
	GoName string
	Index  []int
	Type   reflect.Type
	// Doc is the field's comment, if it has one.
	Doc string
}

var fieldCache sync.Map // from reflect.Type to []Field

// FieldsOf returns the exported fields of a struct. Those of an embedded struct
// count as its own. The caller must not change the result.
func FieldsOf(t reflect.Type) []Field {
	if known, ok := fieldCache.Load(t); ok {
		return known.([]Field)
	}
	var fields []Field
	for i := range t.NumField() {
		switch f := t.Field(i); {
		case f.Anonymous:
			for _, inner := range FieldsOf(f.Type) {
				inner.Index = append([]int{i}, inner.Index...)
				fields = append(fields, inner)
			}
		case f.IsExported():
			fields = append(fields, Field{snakeCase(f.Name), f.Name, f.Index, f.Type, fieldDocs[t.String()+"."+f.Name]})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

func snakeCase(name string) string {
	var b strings.Builder
	for i, r := range name {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(!unicode.IsUpper(rune(name[i-1])) || (i+1 < len(name) && unicode.IsLower(rune(name[i+1]))))
		if startsWord {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
