package schema

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// Member is one property of an [Object].
type Member struct {
	Name  string
	Value any
}

// Object is a JavaScript or JSON object, with its properties in order.
type Object []Member

var errForm = errors.New(`a type is a name such as "u8", an object of fields, an array of choices, [type, most] or [type, fewest, most]`)

// Compile returns the message that a script's fields describe. They consist of
// strings, float64s, []any and Objects.
func Compile(id uint8, name string, version uint8, fields any) (*Message, error) {
	if !messageName.MatchString(name) {
		return nil, fmt.Errorf("%.70q is no name for a message: use up to 64 of A-Z a-z 0-9 _, and a letter first", name)
	}
	if _, ok := fields.(Object); !ok {
		return nil, fmt.Errorf(`%s: the fields are an object such as { amount: "u16" }, or {} for none`, name)
	}
	body, err := compile(fields, name, 0)
	if err != nil {
		return nil, err
	}
	return newMessage(id, name, version, body)
}

func compile(spec any, path string, depth int) (t *Type, err error) {
	if depth > MaxDepth {
		return nil, fmt.Errorf("%s: types nest at most %d deep", path, MaxDepth)
	}
	err = errForm
	switch spec := spec.(type) {
	case string:
		t, err = parse(spec)
	case Object:
		fields := make([]Field, len(spec))
		for i, member := range spec {
			fields[i], err = compileField(member, path, depth)
			if err != nil {
				return nil, err
			}
		}
		t, err = recordOf(fields)
	case []any:
		if choices, ok := all[string](spec); ok {
			t, err = oneOf(choices)
		} else if ends, ok := all[float64](spec[1:]); ok && (len(ends) == 1 || len(ends) == 2) {
			t, err = compile(spec[0], path+"[]", depth+1)
			if err != nil {
				return nil, err
			}
			ends = append([]float64{0}, ends...)[len(ends)-1:]
			t, err = arrayOf(t, ends[0], ends[1])
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

func compileField(member Member, path string, depth int) (f Field, err error) {
	f.Name, f.Optional = strings.CutSuffix(member.Name, "?")
	if text, ok := member.Value.(string); ok && strings.HasSuffix(text, "?") {
		member.Value, f.Optional = strings.TrimSuffix(text, "?"), true
	}
	f.Type, err = compile(member.Value, path+"."+f.Name, depth+1)
	return f, err
}

func all[T any](items []any) ([]T, bool) {
	list := make([]T, len(items))
	for i, item := range items {
		var ok bool
		list[i], ok = item.(T)
		if !ok {
			return nil, false
		}
	}
	return list, true
}

func isWhole(n float64) bool { return n == math.Trunc(n) }
