package bundle

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// DeclareClassKey is the name, for Symbol.for, of an optional global function. A bundle calls it
// as each class is defined, so that instances in state can come back with their class:
//
//	declare(constructor, { name, file, hidden?, addPrivate?, fields: [{ name, initial?, isFunction?, get?, set? }] })
//
// Only a constructor can give an object private members, and the script's own must not run
// again. So they move to a class around the script's, which does nothing else. Private names
// are looked up outward, so the script's code reaches them as before, and as fast:
//
//	(class addPrivate extends function (o) { return o } {
//	  #fuel;
//	  static Car = class { #added = new addPrivate(this); #set = this.#fuel = 100 };
//	}).Car
const DeclareClassKey = "knight.declareClass"

// These are names in a bundle.
const (
	declareClass = "__knightClass"
	outerClass   = "__knightPrivate"
	// A placeholder in a template is this and a number.
	placeholder = "__knightPart"
)

// classMarker adds those calls to a syntax tree.
type classMarker struct {
	bundle *Bundle
	file   *file.File
}

var (
	statementsType = reflect.TypeFor[[]ast.Statement]()
	positionType   = reflect.TypeFor[file.Idx]()
)

// visit calls fn for all that v holds, and then for v.
func visit(v reflect.Value, fn func(reflect.Value)) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			return
		}
		visit(v.Elem(), fn)
	case reflect.Struct:
		for i := range v.NumField() {
			visit(v.Field(i), fn)
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type() != declarationsType; i++ {
			visit(v.Index(i), fn)
		}
	}
	fn(v)
}

// markClasses also fills in [Bundle.ClassFiles].
func (b *Bundle) markClasses(tree *ast.Program) {
	b.ClassFiles = map[string][]string{}
	if text := tree.File.Source(); !strings.Contains(text, ".prototype") && !strings.Contains(text, "class ") {
		return
	}
	m := classMarker{b, tree.File}
	// A class without a name takes that of its variable or property, which is visited after it.
	names := map[*ast.ClassLiteral]string{}
	name := func(target ast.Node, value ast.Expression) {
		if class, ok := value.(*ast.ClassLiteral); ok {
			switch target := target.(type) {
			case *ast.Identifier:
				names[class] = target.Name.String()
			case *ast.StringLiteral:
				names[class] = target.Value.String()
			}
		}
	}
	var changes []func()
	visit(reflect.ValueOf(tree.Body), func(v reflect.Value) {
		switch {
		case v.Type() == statementsType && v.CanAddr():
			changes = append(changes, func() { m.markStatements(v.Addr().Interface().(*[]ast.Statement)) })
		case v.Type() == expressionType:
			if class, ok := v.Interface().(*ast.ClassLiteral); ok {
				changes = append(changes, func() { v.Set(reflect.ValueOf(m.mark(class, names[class]))) })
			}
		case v.Kind() == reflect.Pointer:
			switch node := v.Interface().(type) {
			case *ast.Binding:
				name(node.Target, node.Initializer)
			case *ast.AssignExpression:
				name(node.Left, node.Right)
			case *ast.PropertyKeyed:
				if !node.Computed {
					name(node.Key, node.Value)
				}
			case *ast.FieldDefinition:
				if !node.Computed {
					name(node.Key, node.Initializer)
				}
			}
		}
	})
	for _, change := range changes {
		change()
	}
}

// markStatements marks class declarations, and functions that are used as classes.
func (m classMarker) markStatements(list *[]ast.Statement) {
	// The call follows the last statement that sets up such a function's prototype.
	setUp := map[unistring.String]int{}
	for i, statement := range *list {
		if owner := prototypeOwner(statement); owner != "" {
			setUp[owner] = i
		}
	}
	after := map[int]ast.Statement{}
	for i, statement := range *list {
		switch s := statement.(type) {
		case *ast.ClassDeclaration:
			if marked := m.mark(s.Class, ""); marked != s.Class {
				(*list)[i] = &ast.LexicalDeclaration{Idx: s.Class.Class, Token: token.LET, List: []*ast.Binding{{Target: s.Class.Name, Initializer: marked}}}
			}
		case *ast.FunctionDeclaration:
			id := s.Function.Name
			if last, ok := setUp[id.Name]; ok && strings.ContainsFunc(id.Name.String(), unicode.IsUpper) {
				text := fmt.Sprintf("%s?.(%s, { %s, fields: [] })", declareClass, id.Name, m.identify(id.Name.String(), id.Idx))
				after[last] = &ast.ExpressionStatement{Expression: template(text, id.Idx, nil)}
			}
		}
	}
	for i := len(*list) - 1; i >= 0 && len(after) > 0; i-- {
		if after[i] != nil {
			*list = slices.Insert(*list, i+1, after[i])
		}
	}
}

// prototypeOwner returns X for a statement such as X.prototype.f = … or X.prototype = ….
func prototypeOwner(statement ast.Statement) unistring.String {
	if s, ok := statement.(*ast.ExpressionStatement); ok {
		if assignment, ok := s.Expression.(*ast.AssignExpression); ok {
			if owner, _, found := strings.Cut(spelling(assignment.Left)+".", ".prototype."); found {
				return unistring.NewFromString(owner)
			}
		}
	}
	return ""
}

// identify returns the members name and file for a class, as its source has them.
func (m classMarker) identify(bundled string, at file.Idx) string {
	p, _ := m.bundle.locate(m.file.Position(int(at) - m.file.Base()))
	text := m.bundle.texts[p.File]
	name, rest := sourceName(bundled, text), text
	// The line itself is surer than the whole file, which may mention another Car2.
	for range p.Line - 1 {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	line, _, _ := strings.Cut(rest, "\n")
	if name == bundled && !hasWord(line, name) {
		name = sourceName(bundled, line)
	}
	if !slices.Contains(m.bundle.ClassFiles[name], p.File) {
		m.bundle.ClassFiles[name] = append(m.bundle.ClassFiles[name], p.File)
	}
	return fmt.Sprintf("name: %s, file: %s", quote(name), quote(p.File))
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
