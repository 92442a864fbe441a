package bundle

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// mark returns what replaces a class. given is the name that it gets if it has none.
func (m classMarker) mark(class *ast.ClassLiteral, given string) ast.Expression {
	bundled := given
	if class.Name != nil {
		bundled = class.Name.Name.String()
	}
	c := classChange{movable: !usesContext(class)}
	for _, element := range class.Body {
		switch e := element.(type) {
		case *ast.FieldDefinition:
			if !e.Static && !e.Computed {
				c.field(e)
			}
		case *ast.MethodDefinition:
			if key, private := e.Key.(*ast.PrivateIdentifier); private && !e.Static {
				c.privateMethod(e, key)
			}
		}
	}
	about, addPrivate := m.identify(bundled, class.Class), ""
	if c.hidden {
		about += ", hidden: true"
	} else if c.outer != "" {
		about += ", addPrivate: " + outerClass
		addPrivate = fmt.Sprintf("#__knightAdded = void new %s(this);", outerClass)
	}
	start := fmt.Sprintf("class { static { %s %s?.(this, { %s, fields: [%s] }) } %s }", c.setUp, declareClass, about, c.fields, addPrivate)
	class.Body = append(template(start, class.Class, c.parts).(*ast.ClassLiteral).Body, class.Body...)
	if c.outer == "" {
		return class
	}
	const outer = `(class %s extends (function (o) { return o }) { %s static "#methods" = {}; static %s = %s0 })[%[3]s]`
	return template(fmt.Sprintf(outer, outerClass, c.outer, quote(given), placeholder), class.Class, []ast.Expression{class})
}

// classChange gathers the code that one class needs.
type classChange struct {
	// movable says that the class means the same inside another. If not, its private members are hidden.
	movable, hidden bool
	// outer has the members of the outer class, setUp runs before the call, and fields is the call's list.
	outer, setUp, fields string
	// parts are what the placeholders in fields stand for.
	parts []ast.Expression
}

func (c *classChange) field(f *ast.FieldDefinition) {
	var members string
	if f.Initializer != nil {
		members = fmt.Sprintf("initial() { return %s%d }, ", placeholder, len(c.parts))
		c.parts = append(c.parts, f.Initializer)
	}
	switch f.Initializer.(type) {
	case *ast.ArrowFunctionLiteral, *ast.FunctionLiteral:
		members += "isFunction: true, "
	}
	switch key := f.Key.(type) {
	case *ast.StringLiteral:
		if f.Initializer != nil {
			c.fields += fmt.Sprintf("{ %s name: %s },", members, quote(key.Value.String()))
		}
	case *ast.PrivateIdentifier:
		if !c.movable {
			c.hidden = true
			return
		}
		name := privateName(key)
		c.outer += name + ";"
		c.fields += fmt.Sprintf("{ %s name: %s, get() { return this.%s }, set(value) { this.%[3]s = value } },", members, quote(name), name)
		// The field stays under another name, so that its initialiser runs in its turn.
		f.Key = &ast.PrivateIdentifier{Identifier: ast.Identifier{Idx: key.Idx, Name: unistring.NewFromString(key.Name.String() + "__knightSet")}}
		if f.Initializer != nil {
			f.Initializer = template(fmt.Sprintf("void (this.%s = %s0)", name, placeholder), key.Idx, []ast.Expression{f.Initializer})
		}
	}
}

// privateMethod leaves the method's code in the class, where its names and super have their meaning.
func (c *classChange) privateMethod(method *ast.MethodDefinition, key *ast.PrivateIdentifier) {
	if !c.movable {
		c.hidden = true
		return
	}
	name := privateName(key)
	temporary := strings.TrimPrefix(string(method.Kind)+" "+name, "method ")
	stored := fmt.Sprintf(`%s["#methods"][%s]`, outerClass, quote(temporary))
	c.setUp += fmt.Sprintf("%s = this.prototype[%s]; delete this.prototype[%[2]s];", stored, quote(temporary))
	switch method.Kind {
	case ast.PropertyKindGet:
		c.outer += fmt.Sprintf("get %s() { return %s.call(this) }", name, stored)
	case ast.PropertyKindSet:
		c.outer += fmt.Sprintf("set %s(value) { %s.call(this, value) }", name, stored)
	default:
		c.outer += fmt.Sprintf("%s = %s;", name, stored)
	}
	method.Key, method.Kind = &ast.StringLiteral{Idx: key.Idx, Value: unistring.NewFromString(temporary)}, ast.PropertyKindMethod
}

func privateName(key *ast.PrivateIdentifier) string {
	return "#" + strings.TrimPrefix(key.Name.String(), "#")
}

// usesContext reports whether a class's base or computed keys depend on the function around it.
func usesContext(class *ast.ClassLiteral) (uses bool) {
	outside := []ast.Expression{class.SuperClass}
	for _, element := range class.Body {
		switch e := element.(type) {
		case *ast.FieldDefinition:
			outside = append(outside, e.Key)
		case *ast.MethodDefinition:
			outside = append(outside, e.Key)
		}
	}
	visit(reflect.ValueOf(outside), func(v reflect.Value) {
		if v.Kind() != reflect.Pointer {
			return
		}
		switch node := v.Interface().(type) {
		case *ast.ThisExpression, *ast.SuperExpression, *ast.AwaitExpression, *ast.YieldExpression, *ast.MetaProperty:
			uses = true
		case *ast.Identifier:
			uses = uses || node.Name == "arguments"
		}
	})
	return uses
}

// template parses an expression, gives all of it one position, and puts parts in for its placeholders.
func template(text string, at file.Idx, parts []ast.Expression) ast.Expression {
	program, err := goja.Parse(programName, "("+text+")")
	if err != nil {
		panic(err) // compile reports it
	}
	visit(reflect.ValueOf(program.Body), func(v reflect.Value) {
		if v.Type() == positionType && v.CanSet() {
			v.SetInt(int64(at))
		}
		if v.Type() != expressionType {
			return
		}
		if id, ok := v.Interface().(*ast.Identifier); ok {
			if number, found := strings.CutPrefix(id.Name.String(), placeholder); found {
				i, _ := strconv.Atoi(number) // the templates have only digits there
				v.Set(reflect.ValueOf(parts[i]))
			}
		}
	})
	return program.Body[0].(*ast.ExpressionStatement).Expression
}
