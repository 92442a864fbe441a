package bundle

import (
	"fmt"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

// esbuild renames what would collide: a second "save" becomes "save2", and a
// class that mentions itself becomes "_Team". Its KeepNames option is no cure:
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

// restoreClassNames gives renamed top-level classes their name property back,
// as logs and error classes show it.
func (b *Bundle) restoreClassNames(program *ast.Program) {
	for _, statement := range topLevel(program) {
		declaration, ok := statement.(*ast.VariableStatement)
		if !ok {
			continue
		}
		for _, binding := range declaration.List {
			class, isClass := binding.Initializer.(*ast.ClassLiteral)
			id, isName := binding.Target.(*ast.Identifier)
			if !isClass || !isName {
				continue
			}
			if class.Name != nil {
				id = class.Name
			}
			p, _ := b.locate(program.File.Position(int(class.Class) - program.File.Base()))
			if name := sourceName(id.Name.String(), b.texts[p.File]); name != id.Name.String() {
				class.Body = append(namingBlock(id.Name.String(), name), class.Body...)
			}
		}
	}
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
