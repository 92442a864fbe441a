package surface

import (
	"go/types"
	"slices"
	"strings"
)

// wiring are the packages outside internal that are not part of the Go API. They
// can be imported, but nothing in them can be made without a value of an internal
// type. scripting cannot move: only a package in its folder may import scripting/internal.
var wiring = []string{"knight/engine", "knight/scripting"}

// public yields each exported object of the Go API, with a name such as "rpc.Packet".
func (m *Module) public(yield func(string, types.Object) bool) {
	for _, dir := range m.Under("") {
		path := importPath(dir)
		if m.listed[path].Name == "main" || isPrivate(path) || strings.HasPrefix(dir, "bench") || strings.HasPrefix(dir, "e2e") {
			continue
		}
		for _, object := range m.source(dir).objects() {
			if object.Exported() && !yield(dir+"."+object.Name(), object) {
				return
			}
		}
	}
}

// Exports returns the facts of the Go API.
func (m *Module) Exports() Facts {
	facts := Facts{}
	for name, object := range m.public {
		addExport(facts, name, object)
	}
	return facts
}

// Leaks lists the facts of the Go API that name a type which is not part of it.
func (m *Module) Leaks() (leaks []string) {
	for name, object := range m.public {
		for _, private := range privateTypes(object.Type(), map[types.Type]bool{}) {
			leaks = append(leaks, name+" names "+private)
		}
	}
	return leaks
}

// privateTypes follows all that a program can reach from t.
func privateTypes(t types.Type, seen map[types.Type]bool) (names []string) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	var parts []types.Type
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		switch pkg := t.Obj().Pkg(); {
		case pkg == nil || !strings.HasPrefix(pkg.Path()+"/", "knight/"):
		case isPrivate(pkg.Path()):
			return []string{t.String()}
		default:
			parts = append(parts, t.Underlying())
			for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
				if method.Obj().Exported() {
					parts = append(parts, method.Type())
				}
			}
		}
		parts = slices.AppendSeq(parts, t.TypeArgs().Types())
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				parts = append(parts, field.Type())
			}
		}
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type())
		}
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			parts = append(parts, v.Type())
		}
	case *types.Map:
		parts = append(parts, t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		parts = append(parts, t.Elem())
	}
	for _, part := range parts {
		names = append(names, privateTypes(part, seen)...)
	}
	return names
}

func isPrivate(path string) bool { return isInternal(path) || slices.Contains(wiring, path) }

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

func addExport(facts Facts, name string, object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		facts.Add(name, "const %s = %s", spell(object.Type()), object.Val().ExactString())
	case *types.Var:
		facts.Add(name, "var %s", spell(object.Type()))
	case *types.Func:
		facts.Add(name, "%s", spell(object.Type()))
	default:
		addType(facts, name, object.Type())
	}
}

func addType(facts Facts, name string, t types.Type) {
	if _, ok := t.(*types.Alias); ok {
		facts.Add(name, "type = %s", spell(types.Unalias(t)))
	}
	switch under := t.Underlying().(type) {
	case *types.Struct:
		facts.Add(name, "type struct")
		addFields(facts, name, under)
	case *types.Interface:
		// One line, since a new method breaks whoever implements it.
		var methods []string
		for method := range under.Methods() {
			methods = append(methods, method.Name()+strings.TrimPrefix(spell(method.Type()), "func"))
		}
		facts.Add(name, "type interface{%s}", strings.Join(methods, "; "))
	default:
		facts.Add(name, "type %s", spell(under))
	}
	onValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method := selection.Obj(); method.Exported() {
			facts.Add(name+"."+method.Name(), "%s", spell(selection.Type()))
			if onValue.Lookup(method.Pkg(), method.Name()) != nil {
				facts.Add(name+"."+method.Name(), "needs no pointer")
			}
		}
	}
}

// addFields includes those that are promoted.
func addFields(facts Facts, name string, s *types.Struct) {
	for field := range s.Fields() {
		if field.Exported() {
			facts.Add(name+"."+field.Name(), "field %s", spell(field.Type()))
		}
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			addFields(facts, name, inner)
		}
	}
}

// spell leaves out the names of parameters, on which no caller depends.
func spell(t types.Type) string {
	if s, ok := t.(*types.Signature); ok && s.TypeParams() == nil {
		t = types.NewSignatureType(nil, nil, nil, nameless(s.Params()), nameless(s.Results()), s.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func nameless(list *types.Tuple) *types.Tuple {
	var all []*types.Var
	for v := range list.Variables() {
		all = append(all, types.NewParam(0, nil, "", v.Type()))
	}
	return types.NewTuple(all...)
}
