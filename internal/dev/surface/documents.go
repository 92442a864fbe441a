package surface

import (
	"cmp"
	"encoding/json"
	"go/types"
	"reflect"
	"strings"
)

// AddMembers notes those of the document that a Go type is encoded as. The type
// is spelt "internal/tool/swarm.Report", and the encoding is "json" or "xml".
func (m *Module) AddMembers(facts Facts, subject, typePath, encoding string) {
	dir, name, _ := strings.Cut(typePath, ".")
	object := m.source(dir).Scope().Lookup(name)
	if object == nil {
		panic("there is no type " + typePath)
	}
	addMembers(facts, subject+" ", object.Type(), encoding)
}

func addMembers(facts Facts, path string, t types.Type, encoding string) {
	if types.NewMethodSet(t).Lookup(nil, "MarshalText") != nil {
		facts.Add(path, "string")
		return
	}
	if types.NewMethodSet(t).Lookup(nil, "MarshalJSON") != nil {
		facts.Add(path, "any")
		return
	}
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		addMembers(facts, path, t.Elem(), encoding)
	case *types.Slice:
		addMembers(facts, path+"[]", t.Elem(), encoding)
	case *types.Struct:
		if !strings.HasSuffix(path, " ") {
			facts.Add(path, "object")
		}
		for i := range t.NumFields() {
			field := t.Field(i)
			name, options, _ := strings.Cut(reflect.StructTag(t.Tag(i)).Get(encoding), ",")
			if options == "attr" {
				name = "@" + name
			}
			if field.Embedded() && name == "" {
				addMembers(facts, path, field.Type(), encoding)
			} else if field.Exported() && name != "-" {
				addMembers(facts, path+"."+cmp.Or(name, strings.ToLower(field.Name())), field.Type(), encoding)
			}
		}
	case *types.Basic:
		if t.Info()&types.IsNumeric != 0 {
			facts.Add(path, "number")
		} else {
			facts.Add(path, "%s", t.Name())
		}
	default:
		facts.Add(path, "any")
	}
}

// AddSample notes the members of a JSON object that the product wrote.
func (f Facts) AddSample(subject string, document []byte) error {
	var object map[string]any
	err := json.Unmarshal(document, &object)
	for name, value := range object {
		f.addValue(subject+" ."+name, value)
	}
	return err
}

func (f Facts) addValue(path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		f.Add(path, "object")
		for name, member := range value {
			f.addValue(path+"."+name, member)
		}
	case []any:
		for _, item := range value {
			f.addValue(path+"[]", item)
		}
	case float64:
		f.Add(path, "number")
	default:
		f.Add(path, "%T", value)
	}
}
