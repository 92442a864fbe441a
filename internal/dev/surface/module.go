package surface

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Module is Knight's Go code. Its methods panic at a package or a name that is
// not there, since facts would be missing.
type Module struct {
	listed   map[string]listing
	files    *token.FileSet
	importer types.Importer
	checked  map[string]*source
}

type listing struct {
	ImportPath, Name, Dir, Export string
	GoFiles                       []string
	DepOnly                       bool
}

// source is one package with its unexported names.
type source struct {
	*types.Package
	types.Info
	files []*ast.File
}

// Load has the go command compile the module, or take it from its cache.
func Load() (*Module, error) {
	list := exec.Command("go", "list", "-buildvcs=false", "-export", "-deps", "-json=ImportPath,Name,Dir,Export,GoFiles,DepOnly", "knight/...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	m := &Module{listed: map[string]listing{}, files: token.NewFileSet(), checked: map[string]*source{}}
	for all := json.NewDecoder(bytes.NewReader(out)); all.More(); {
		var p listing
		if err := all.Decode(&p); err != nil {
			return nil, err
		}
		m.listed[p.ImportPath] = p
	}
	m.importer = importer.ForCompiler(m.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(m.listed[path].Export) })
	return m, nil
}

// Under lists a package and those below it. Paths are from the module's root.
func (m *Module) Under(dir string) (dirs []string) {
	for path, p := range m.listed {
		if own := strings.TrimPrefix(path, "knight/"); !p.DepOnly && len(p.GoFiles) > 0 && (dir == "" || strings.HasPrefix(own+"/", dir+"/")) {
			dirs = append(dirs, own)
		}
	}
	slices.Sort(dirs)
	return dirs
}

// importPath is the reverse of [Module.Under], which calls the root package "knight".
func importPath(dir string) string {
	if dir == "knight" {
		return dir
	}
	return "knight/" + dir
}

func (m *Module) source(dir string) *source {
	if s := m.checked[dir]; s != nil {
		return s
	}
	p, ok := m.listed[importPath(dir)]
	if !ok {
		panic("there is no package " + dir)
	}
	s := &source{Info: types.Info{Types: map[ast.Expr]types.TypeAndValue{}}}
	for _, name := range p.GoFiles {
		s.files = append(s.files, must(parser.ParseFile(m.files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)))
	}
	s.Package = must((&types.Config{Importer: m.importer}).Check(p.ImportPath, m.files, s.files, &s.Info))
	m.checked[dir] = s
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s *source) objects() (all []types.Object) {
	for _, name := range s.Scope().Names() {
		all = append(all, s.Scope().Lookup(name))
	}
	return all
}

// text is the value of a constant string, or "".
func (s *source) text(e ast.Expr) string {
	if value := s.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

func isNamed(t types.Type, name string) bool {
	return t != nil && types.TypeString(types.Unalias(t), (*types.Package).Name) == name
}

// Words returns the constant strings of a type, such as "cluster.Code", in the
// packages under dir. For "wire.Error.Code" it returns those put into that field.
func (m *Module) Words(dir, typeName string) (words []string) {
	for _, dir := range m.Under(dir) {
		s := m.source(dir)
		for _, object := range s.objects() {
			if c, ok := object.(*types.Const); ok && isNamed(c.Type(), typeName) {
				words = append(words, constant.StringVal(c.Val()))
			}
		}
		for e, info := range s.Types {
			literal, ok := e.(*ast.CompositeLit)
			if !ok {
				continue
			}
			for _, element := range literal.Elts {
				pair, _ := element.(*ast.KeyValueExpr)
				if pair == nil {
					break
				}
				if key, ok := pair.Key.(*ast.Ident); ok && strings.HasSuffix(typeName, "."+key.Name) && isNamed(info.Type, strings.TrimSuffix(typeName, "."+key.Name)) {
					words = append(words, s.text(pair.Value))
				}
			}
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

// FirstArguments returns the constant strings with which a package calls
// functions or methods of the names.
func (m *Module) FirstArguments(dir string, names ...string) (texts []string) {
	s := m.source(dir)
	for e := range s.Types {
		if call, ok := e.(*ast.CallExpr); ok && len(call.Args) > 0 && s.text(call.Args[0]) != "" {
			if callee := types.ExprString(call.Fun); slices.Contains(names, callee[strings.LastIndex(callee, ".")+1:]) {
				texts = append(texts, s.text(call.Args[0]))
			}
		}
	}
	return texts
}

// Results returns the constant strings that a function or method of a package returns.
func (m *Module) Results(dir, name string) (texts []string) {
	s := m.source(dir)
	for _, file := range s.files {
		ast.Inspect(file, func(node ast.Node) bool {
			if statement, ok := node.(*ast.ReturnStmt); ok {
				for _, result := range statement.Results {
					texts = append(texts, s.text(result))
				}
			}
			f, ok := node.(*ast.FuncDecl)
			return !ok || f.Name.Name == name
		})
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// Constants returns the values of those that a package exports, by name, except
// those of some types.
func (m *Module) Constants(dir string, but ...string) map[string]string {
	values := map[string]string{}
	for _, object := range m.source(dir).objects() {
		if c, ok := object.(*types.Const); ok && c.Exported() && !slices.Contains(but, spell(c.Type())) {
			values[c.Name()] = c.Val().ExactString()
		}
	}
	return values
}

// Implementers names the types of a package whose pointers implement one of its interfaces.
func (m *Module) Implementers(dir, name string) (names []string) {
	s := m.source(dir)
	wanted := s.Scope().Lookup(name).Type().Underlying().(*types.Interface)
	for _, object := range s.objects() {
		if _, ok := object.(*types.TypeName); ok && types.Implements(types.NewPointer(object.Type()), wanted) {
			names = append(names, object.Name())
		}
	}
	return names
}
