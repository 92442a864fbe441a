package clone

import (
	"reflect"

	"github.com/dop251/goja"
)

// goja's Object.Keys allocates three times for each key, which took half the time of a copy.
// So a copy of state reads goja's own list of an object's names, by reflection, and changes
// nothing. If a release of goja has no such list, Keys is used, and a test says so.

// A nameList says where one of goja's kinds of object has its names.
type nameList struct {
	object reflect.Type
	index  []int
}

var objectNames, arrayNames = findNames(goja.New().NewObject()), findNames(goja.New().NewArray())

// inner returns the pointer that an Object has in its first field.
func inner(o *goja.Object) reflect.Value {
	if self := reflect.ValueOf(o).Elem().Field(0); self.Kind() == reflect.Interface {
		return self.Elem()
	}
	return reflect.ValueOf(o)
}

func findNames(sample *goja.Object) nameList {
	object := inner(sample).Type()
	field, ok := object.Elem().FieldByName("propNames")
	if !ok || field.Type.Kind() != reflect.Slice || field.Type.Elem().Kind() != reflect.String {
		return nameList{}
	}
	return nameList{object, field.Index}
}

// of returns the names of all own properties, without the indices of an array.
func (l nameList) of(o *goja.Object) (names reflect.Value, ok bool) {
	self := inner(o)
	if self.Type() != l.object {
		return reflect.Value{}, false
	}
	return self.Elem().FieldByIndex(l.index), true
}

// A shape is a list of keys that many objects share.
type shape struct {
	keys []string
	// values are the keys as a script has them.
	values []goja.Value
}

// maxShapeKeys sets apart objects that serve as tables, whose keys seldom repeat.
const maxShapeKeys = 128

// keysOf is o.Keys. Objects with the same keys share the result.
func (k *keeper) keysOf(o *goja.Object) []string {
	names, ok := objectNames.of(o)
	if !ok || names.Len() > maxShapeKeys {
		return o.Keys()
	}
	k.spelling = k.spelling[:0]
	for i := range names.Len() {
		name := names.Index(i).String()
		k.spelling = append(append(k.spelling, byte(len(name)), byte(len(name)>>8)), name...)
	}
	realm, known := k.classes.realm, k.shapes[string(k.spelling)]
	if known != nil {
		for i := range known.values {
			if !realm.isEnumerable(goja.FunctionCall{This: o, Arguments: known.values[i : i+1]}).ToBoolean() {
				return o.Keys()
			}
		}
		return known.keys
	}
	const maxShapes = 4096
	count, keys := names.Len(), o.Keys()
	if len(keys) == count && len(k.shapes) < maxShapes {
		known = &shape{keys: keys}
		for _, key := range keys {
			known.values = append(known.values, realm.rt.ToValue(key))
		}
		k.shapes[string(k.spelling)] = known
	}
	return keys
}

// isPlainList reports whether an array is known to have no holes and no named fields.
func isPlainList(o *goja.Object, length int64) bool {
	names, ok := arrayNames.of(o)
	if !ok || names.Len() > 1 { // length is one
		return false
	}
	for i := range length {
		if o.GetIdx(i) == nil {
			return false
		}
	}
	return true
}
