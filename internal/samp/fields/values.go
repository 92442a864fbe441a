package fields

import (
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"knight/internal/samp/protocol"
)

// MaxItems is the longest list that a field takes. No message carries more.
const MaxItems = protocol.MaxPlayers

// Get returns a copy of all fields of a message. A value is a float64, a bool, a string,
// a []any or a map[string]any.
func Get(m protocol.Message) map[string]any { return Plain(Of(m)).(map[string]any) }

// Plain is [Get] for one field.
func Plain(v reflect.Value) any {
	switch v.Kind() {
	case reflect.Bool, reflect.String:
		return v.Interface()
	case reflect.Slice, reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = Plain(v.Index(i))
		}
		return items
	case reflect.Struct:
		values := map[string]any{}
		for _, f := range protocol.FieldsOf(v.Type()) {
			values[f.Name] = Plain(v.FieldByIndex(f.Index))
		}
		return values
	}
	n, _ := Number(v)
	return n
}

// Number returns the value of a number of any Go type.
func Number(v reflect.Value) (n float64, ok bool) {
	switch {
	case v.CanUint():
		return float64(v.Uint()), true
	case v.CanInt():
		return float64(v.Int()), true
	case v.CanFloat():
		return v.Float(), true
	}
	return 0, false
}

// Set changes the fields that values names, and leaves the others. It takes whatever
// fits a field's type, NaN too, and does not ask whether the game has such a value.
// After an error, some of the fields may have changed.
func Set(m protocol.Message, values map[string]any) error { return Assign(Of(m), values, "") }

// Assign is [Set] for one field. name is what an error calls it.
func Assign(dst reflect.Value, value any, name string) error {
	src := reflect.ValueOf(value)
	if src.IsValid() && src.Type() == dst.Type() {
		Copy(dst, src)
		return nil
	}
	switch dst.Kind() {
	case reflect.Struct:
		return assignFields(dst, value, name)
	case reflect.Slice, reflect.Array:
		return assignItems(dst, value, name)
	case reflect.String:
		return mustBe(name, "text", value)
	case reflect.Bool:
		n, ok := Number(src)
		if !ok || (n != 0 && n != 1) {
			return mustBe(name, "true or false", value)
		}
		dst.SetBool(n == 1)
		return nil
	case reflect.Float32:
		return assignFloat(dst, value, name)
	}
	return assignInteger(dst, value, name)
}

func mustBe(name, what string, value any) error {
	shown := fmt.Sprint(value)
	switch value.(type) {
	case nil:
		shown = "nothing"
	case string:
		shown = fmt.Sprintf("%.40q", value)
	case []any:
		shown = "a list"
	case map[string]any:
		shown = "an object"
	}
	return fmt.Errorf("%s must be %s, got %s", name, what, shown)
}

func assignFields(dst reflect.Value, value any, name string) error {
	values, ok := value.(map[string]any)
	if !ok {
		return mustBe(name, "an object with "+strings.Join(Names(dst.Type()), ", "), value)
	}
	if name != "" {
		name += "."
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		path, err := PathOf(dst.Type(), key)
		if err != nil {
			return err
		}
		if err := Assign(path.In(dst), values[key], name+key); err != nil {
			return err
		}
	}
	return nil
}

// assignItems replaces a list. One of fixed length gets zeros after the items that are given.
func assignItems(dst reflect.Value, value any, name string) error {
	if text, ok := value.(string); ok && dst.Type() == reflect.TypeFor[[]byte]() {
		if data, err := hex.DecodeString(text); err == nil {
			value = data
		}
	}
	src, limit := reflect.ValueOf(value), MaxItems
	if src.Kind() != reflect.Slice && src.Kind() != reflect.Array {
		return mustBe(name, "a list", value)
	}
	if dst.Kind() == reflect.Array {
		limit = dst.Len()
	}
	if src.Len() > limit {
		return fmt.Errorf("%s has %d items, and the most is %d", name, src.Len(), limit)
	}
	dst.SetZero()
	if dst.Kind() == reflect.Slice {
		dst.Set(reflect.MakeSlice(dst.Type(), src.Len(), src.Len()))
	}
	for i := range src.Len() {
		if err := Assign(dst.Index(i), src.Index(i).Interface(), fmt.Sprintf("%s[%d]", name, i)); err != nil {
			return err
		}
	}
	return nil
}

// notFinite has the numbers that JSON can carry only as text.
var notFinite = map[string]float64{"NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1)}

func assignFloat(dst reflect.Value, value any, name string) error {
	n, ok := Number(reflect.ValueOf(value))
	if text, isText := value.(string); isText {
		n, ok = notFinite[text]
	}
	if !ok {
		return mustBe(name, "a number", value)
	}
	dst.SetFloat(n)
	return nil
}

func assignInteger(dst reflect.Value, value any, name string) error {
	low, high := Range(dst.Type())
	n, ok := Number(reflect.ValueOf(value))
	if text, _ := value.(string); dst.Type() == reflect.TypeFor[protocol.Colour]() && len(text) == len("#RRGGBBAA") && text[0] == '#' {
		colour, err := strconv.ParseUint(text[1:], 16, 32)
		n, ok = float64(colour), err == nil
	}
	if high == math.MaxUint32 && n < 0 && n >= math.MinInt32 { // JavaScript's bit operators give signed results
		n += 1 << 32
	}
	if !ok || n != math.Trunc(n) || n < float64(low) || n > float64(high) {
		return mustBe(name, fmt.Sprintf("an integer from %d to %d", low, high), value)
	}
	if low < 0 {
		dst.SetInt(int64(n))
	} else {
		dst.SetUint(uint64(n))
	}
	return nil
}

// Range returns the least and the greatest value of a field's integer type.
func Range(t reflect.Type) (low, high int64) {
	if reflect.Zero(t).CanInt() {
		return -1 << (t.Bits() - 1), 1<<(t.Bits()-1) - 1
	}
	return 0, 1<<t.Bits() - 1
}
