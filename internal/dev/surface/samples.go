package surface

import (
	"hash/fnv"
	"reflect"
	"strings"
	"unsafe"
)

// Fill gives each empty map and slice within a struct one zero entry, also where
// the field is unexported, so that code which loops over them shows what it writes.
func Fill(pointer any) { fill(reflect.ValueOf(pointer).Elem()) }

func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem())
		}
	case reflect.Map:
		if v.Len() == 0 {
			v.Set(reflect.MakeMap(v.Type()))
			v.SetMapIndex(reflect.Zero(v.Type().Key()), reflect.Zero(v.Type().Elem()))
		}
	case reflect.Slice:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fill(v.Index(0))
		}
	default:
	}
}

// Label sets each exported field to a value made of its name, so that fields
// which swap places encode differently, and a new one changes no other.
func Label(pointer any) { setLabel(reflect.ValueOf(pointer).Elem(), "") }

func setLabel(v reflect.Value, name string) {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Tag.Get("json") != "-" {
				setLabel(value, strings.ToLower(field.Name))
			}
		}
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		setLabel(v.Elem(), name)
	case kind == reflect.Slice:
		// With two, growth within an entry moves the second.
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		setLabel(v.Index(0), name)
		setLabel(v.Index(1), name+"2")
	case kind == reflect.String:
		v.SetString(name)
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanUint():
		v.SetUint(hash.Sum64())
	case v.CanInt():
		v.SetInt(int64(hash.Sum64() % 100))
	case v.CanFloat():
		v.SetFloat(float64(hash.Sum64() % 100))
	}
}
