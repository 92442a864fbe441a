package bundle

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// esbuild renames what would collide: a second "save" becomes "save2", and a
// class that mentions itself becomes "_Team". Its KeepNames option does not help:
// it costs a call each time a closure is made, and leaves arrow functions
// nameless in goja's stacks.

// sourceName undoes such a renaming, given the text that declared the name.
func sourceName(name, text string) string {
	for _, stem := range []string{name, strings.TrimPrefix(name, "_")} {
		for ; stem != ""; stem = stem[:len(stem)-1] {
			if hasWord(text, stem) {
				return stem
			}
			if last := stem[len(stem)-1]; last < '0' || last > '9' {
				break
			}
		}
	}
	return name
}

func hasWord(text, word string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || !inWord(text[start-1])) && (end == len(text) || !inWord(text[end])) {
			return true
		}
		from = end
	}
}

func inWord(c byte) bool {
	return c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// restoreNames mends the names among a module's top-level statements.
func (b *Bundle) restoreNames(f *file.File, statements []ast.Statement) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.VariableStatement:
			for _, binding := range s.List {
				b.restoreName(f, binding.Target, binding.Initializer)
			}
		case *ast.ExpressionStatement:
			if assignment, ok := s.Expression.(*ast.AssignExpression); ok {
				b.restoreName(f, assignment.Left, assignment.Right)
			}
		}
	}
}

func (b *Bundle) restoreName(f *file.File, target, value ast.Expression) {
	id, ok := target.(*ast.Identifier)
	if !ok {
		return
	}
	switch value := value.(type) {
	case *ast.ClassLiteral:
		// Logs and error classes show a class's name property.
		bundled := cmp.Or(value.Name, id).Name.String()
		p, _ := b.locate(f.Position(int(value.Class) - f.Base()))
		if name := sourceName(bundled, b.texts[p.File]); name != bundled {
			value.Body = append(namingBlock(bundled, name), value.Body...)
		}
	case *ast.CallExpression:
		if key, body := lazyModule(value); body != nil {
			key.Value = "" // or stacks would take the module's path for a function name
			b.restoreNames(f, body.Body.List)
		}
	}
}

// lazyModule takes apart `__esm({ "path"() { … } })`, the form of a module that
// runs on demand. It returns nils for any other call.
func lazyModule(call *ast.CallExpression) (*ast.StringLiteral, *ast.FunctionLiteral) {
	callee, ok := call.Callee.(*ast.Identifier)
	if !ok || callee.Name != "__esm" && callee.Name != "__commonJS" || len(call.ArgumentList) != 1 {
		return nil, nil
	}
	if object, ok := call.ArgumentList[0].(*ast.ObjectLiteral); ok && len(object.Value) == 1 {
		if method, ok := object.Value[0].(*ast.PropertyKeyed); ok {
			key, isString := method.Key.(*ast.StringLiteral)
			if body, isFunction := method.Value.(*ast.FunctionLiteral); isString && isFunction {
				return key, body
			}
		}
	}
	return nil, nil
}

// topLevel returns the statements inside the wrapper that ends the program.
func topLevel(program *ast.Program) []ast.Statement {
	call := program.Body[len(program.Body)-1].(*ast.ExpressionStatement).Expression.(*ast.CallExpression)
	return call.Callee.(*ast.FunctionLiteral).Body.List
}

// namingBlock returns a static block that renames its class, unless the class
// has a static member "name" of its own.
func namingBlock(from, to string) []ast.ClassElement {
	const block = `class C { static { const O = globalThis.Object;
		if (O.getOwnPropertyDescriptor(this, "name").value === %q) O.defineProperty(this, "name", { value: %q }) } }`
	program, err := goja.Parse(programName, fmt.Sprintf(block, from, to))
	if err != nil {
		return nil
	}
	return program.Body[0].(*ast.ClassDeclaration).Class.Body
}
