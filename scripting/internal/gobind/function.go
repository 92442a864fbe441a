// Package gobind makes script functions of Go functions that are known only at
// run time. It does by reflection what apigen does for the built-in ones.
package gobind

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"knight/addon"
)

var (
	contextType = reflect.TypeFor[context.Context]()
	errorType   = reflect.TypeFor[error]()

	identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)
	withParams = regexp.MustCompile(`^\s*(.*?)\s*\((.*)\)\s*$`)
)

// Set is Go functions whose names and signatures have been checked. Several
// servers may share one. A nil Set is empty.
type Set struct {
	functions []*function
	types     *typeTable
}

type function struct {
	addon.Func
	value  reflect.Value
	params []param
	// result is nil if it returns no value.
	result *converter
	// async says that it takes a context, and fails that it returns an error.
	async, fails, variadic bool
}

type param struct {
	name string
	*converter
}

// New checks the functions. taken are the globals that Knight adds to
// JavaScript's own. The error lists every function that cannot work.
func New(funcs []addon.Func, taken []string) (*Set, error) {
	if len(funcs) == 0 {
		return nil, nil
	}
	owners := map[string]string{}
	for _, name := range goja.New().GlobalObject().GetOwnPropertyNames() {
		owners[name] = "JavaScript"
	}
	for _, name := range taken {
		namespace, _, _ := strings.Cut(name, ".")
		owners[namespace] = "Knight's script API"
	}
	set := &Set{types: &typeTable{converters: map[reflect.Type]*converter{}}}
	var faults []error
	for _, declared := range funcs {
		f, err := set.describe(declared)
		if err == nil && owners[f.Name] != "" {
			err = fmt.Errorf("the name is taken by %s; choose another", owners[f.Name])
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("the Go function %q: %w", declared.Name, err))
			continue
		}
		owners[f.Name] = "another Go function"
		set.functions = append(set.functions, f)
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return set, nil
}

func (set *Set) describe(declared addon.Func) (*function, error) {
	f := &function{Func: declared, value: reflect.ValueOf(declared.Fn)}
	if f.value.Kind() != reflect.Func {
		return nil, fmt.Errorf("it must be a function, not %T", f.Fn)
	}
	if f.value.IsNil() {
		return nil, errors.New("the function is nil")
	}
	t := f.value.Type()
	in, out := slices.Collect(t.Ins()), slices.Collect(t.Outs())
	f.variadic = t.IsVariadic()
	if len(in) > 0 && in[0] == contextType {
		f.async, in = true, in[1:]
	}
	if last := len(out) - 1; last >= 0 && out[last] == errorType {
		f.fails, out = true, out[:last]
	}
	switch {
	case len(out) > 1:
		return nil, fmt.Errorf("it has %d results besides a final error; return one, such as a struct", len(out))
	case f.Parallel < 0:
		return nil, fmt.Errorf("it cannot run %d calls in parallel", f.Parallel)
	case f.Parallel > 0 && !f.async:
		return nil, errors.New("it can run in parallel only if its first parameter is a context.Context")
	}
	names, err := f.splitName(len(in))
	if err != nil {
		return nil, err
	}
	for i, t := range in {
		c, err := set.types.converter(t)
		if err != nil {
			return nil, fmt.Errorf("parameter %s: %w", names[i], err)
		}
		f.params = append(f.params, param{names[i], c})
	}
	if len(out) == 0 {
		return f, nil
	}
	f.result, err = set.types.converter(out[0])
	if err != nil {
		return nil, fmt.Errorf("its result: %w", err)
	}
	return f, nil
}

// splitName takes the names of the parameters out of f.Name, or makes them up.
func (f *function) splitName(count int) (params []string, err error) {
	if match := withParams.FindStringSubmatch(f.Name); match != nil {
		f.Name, params = match[1], strings.Fields(strings.ReplaceAll(match[2], ",", " "))
		if len(params) != count {
			return nil, fmt.Errorf("the name lists %d parameters, but the function takes %d from a script", len(params), count)
		}
	}
	for len(params) < count {
		params = append(params, fmt.Sprint("arg", len(params)+1))
	}
	for _, name := range append([]string{f.Name}, params...) {
		if !identifier.MatchString(name) {
			return nil, fmt.Errorf("%q is not a name: use letters, digits and _, and start with a letter", name)
		}
		// A gamemode is strict code that may await at its top level.
		if _, err := goja.Compile("", "async () => { let "+name+" }", true); err != nil {
			return nil, fmt.Errorf("%q is a reserved word of JavaScript", name)
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(params)))) < count {
		return nil, errors.New("two parameters have the same name")
	}
	return params, nil
}
