package surface

import (
	"go/types"
	"slices"
	"strings"
)

// Exports returns what other Go modules can import, but for the benchmarks.
func (m *Module) Exports() Facts {
	facts := Facts{}
	for _, dir := range m.Under("") {
		if m.listed["knight/"+dir].Name == "main" || isInternal(dir) || strings.HasPrefix(dir, "bench") {
			continue
		}
		for _, object := range m.source(dir).objects() {
			if object.Exported() {
				addExport(facts, dir+"."+object.Name(), object)
			}
		}
	}
	return facts
}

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

// addFields includes those that are promoted, and those of an internal struct
// that is held by value: a program cannot name that, but can reach into it.
func addFields(facts Facts, name string, s *types.Struct) {
	for field := range s.Fields() {
		if field.Exported() {
			facts.Add(name+"."+field.Name(), "field %s", spell(field.Type()))
		}
		inner, isStruct := field.Type().Underlying().(*types.Struct)
		named, _ := field.Type().(*types.Named)
		switch {
		case isStruct && field.Embedded():
			addFields(facts, name, inner)
		case isStruct && field.Exported() && named != nil && isInternal(named.Obj().Pkg().Path()):
			addFields(facts, name+"."+field.Name(), inner)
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
