package stock

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"time"

	"github.com/dop251/goja"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/internal/world/intercept"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/vm"
)

// readFilter reads the options changed, every and where.
func readFilter(spec *protocol.Spec, options vm.Arg) (filter intercept.Filter) {
	if changed := options.Field("changed"); changed.Given() {
		names, ok := changed.Elements(fields.MaxItems)
		if !ok || len(names) == 0 {
			changed.Expect("a list of one or more names of fields")
		}
		for _, name := range names {
			path, err := fields.PathOf(spec.Type, name.Text())
			changed.Check(err)
			filter.Watch(path)
		}
	}
	if every := options.Field("every"); every.Given() {
		filter.Every = time.Duration(every.Integer(1, math.MaxInt32)) * time.Millisecond
	}
	where := options.Field("where")
	for _, name := range keysOf(where) {
		path, err := fields.PathOf(spec.Type, name)
		where.Check(err)
		wanted := where.Field(name)
		wanted.Name = "where." + name
		filter.Where = append(filter.Where, readCondition(path, wanted))
	}
	return filter
}

// keysOf returns the keys of a plain object. A missing one counts as empty.
func keysOf(a vm.Arg) []string {
	if !a.Given() {
		return nil
	}
	object, ok := a.Value.(*goja.Object)
	if !ok || a.Script.Realm.Kind(object) != clone.Object {
		a.Expect("an object")
	}
	return object.Keys()
}

func readCondition(path fields.Path, wanted vm.Arg) intercept.Condition {
	c, kind := intercept.Condition{Path: path}, path.Type.Kind()
	if !path.IsNumber() && kind != reflect.String {
		wanted.Check(errors.New(`only a number, a text or a boolean can be tested; name a part of a vector as "pos.z"`))
	}
	choices, isList := wanted.Elements(fields.MaxItems)
	if _, isObject := wanted.Value.(*goja.Object); isObject && !isList && kind != reflect.String && kind != reflect.Bool {
		c.Ranges = append(c.Ranges, readRange(wanted, kind))
		return c
	}
	if !isList {
		choices = []vm.Arg{wanted}
	}
	for _, choice := range choices {
		value := reflect.New(path.Type).Elem()
		choice.Name = wanted.Name
		assign(value, choice)
		n, _ := fields.Number(value)
		switch {
		case kind == reflect.String:
			c.Texts = append(c.Texts, value.String())
			continue
		case kind == reflect.Bool && value.Bool():
			n = 1
		}
		c.Ranges = append(c.Ranges, intercept.Range{Min: n, Max: n})
	}
	return c
}

func readRange(a vm.Arg, kind reflect.Kind) intercept.Range {
	a.Options("min", "max")
	bound := func(name string, fallback float64) float64 {
		switch given := a.Field(name); {
		case !given.Given():
			return fallback
		case kind == reflect.Float32: // so that a bound such as 0.1 includes the field's own 0.1
			return float64(float32(given.Number()))
		default:
			return given.Number()
		}
	}
	r := intercept.Range{Min: bound("min", math.Inf(-1)), Max: bound("max", math.Inf(1))}
	if r.Min > r.Max {
		a.Check(fmt.Errorf("min is %v, which is above max", r.Min))
	}
	return r
}
