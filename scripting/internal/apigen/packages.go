package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const apiImportPath = "knight/" + apiDir

// goPackage is a folder of the API that has Go files.
type goPackage struct {
	name, dir, importPath string
	// sources are its hand-written Go files.
	sources []string
}

// findPackages returns the package in root and all below it.
func findPackages(root string) ([]*goPackage, error) {
	var packages []*goPackage
	err := filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
		if files == nil {
			return nil
		}
		relative, err := filepath.Rel(root, dir)
		packages = append(packages, &goPackage{
			name: entry.Name(), dir: dir, importPath: path.Join(apiImportPath, filepath.ToSlash(relative)),
			sources: slices.DeleteFunc(files, func(name string) bool {
				return strings.HasSuffix(name, generatedSuffix) || strings.HasSuffix(name, "_test.go")
			}),
		})
		return err
	})
	return packages, err
}

// In the model, a name that an API package declares is written api/PACKAGE.Name,
// so that it means the same in every package. Other names stay as Go spells them.
const (
	apiPrefix  = "api/"
	bindPrefix = apiPrefix + "bind."
)

var (
	goIdentifier = regexp.MustCompile(`\w+(\.\w+)?`)
	apiName      = regexp.MustCompile(apiPrefix + `(\w+)\.(\w+)`)
)

func (p *goPackage) qualify(name string) string { return apiPrefix + p.name + "." + name }

// sourceFile is what is needed to understand the type names in one file.
type sourceFile struct {
	pkg *goPackage
	// apiImports has the names of the API packages that it imports.
	apiImports map[string]bool
}

func (a *api) newSourceFile(pkg *goPackage, file *ast.File) *sourceFile {
	source := &sourceFile{pkg, map[string]bool{}}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		if strings.HasPrefix(importPath, apiImportPath+"/") {
			source.apiImports[path.Base(importPath)] = true
		} else {
			a.imports[path.Base(importPath)] = importPath
		}
	}
	return source
}

// typeName returns a type as the model writes it.
func (f *sourceFile) typeName(expr ast.Expr) string {
	return goIdentifier.ReplaceAllStringFunc(types.ExprString(expr), func(name string) string {
		switch qualifier, _, imported := strings.Cut(name, "."); {
		case imported && f.apiImports[qualifier]:
			return apiPrefix + name
		case imported, !token.IsIdentifier(name), types.Universe.Lookup(name) != nil:
			return name
		}
		return f.pkg.qualify(name)
	})
}

// localise spells the API's names in generated code as pkg must, and returns
// the paths that pkg has to import for them.
func (a *api) localise(pkg *goPackage, body string) (local string, imports []string) {
	local = apiName.ReplaceAllStringFunc(body, func(qualified string) string {
		owner, name, _ := strings.Cut(strings.TrimPrefix(qualified, apiPrefix), ".")
		if owner == pkg.name {
			return name
		}
		if !token.IsExported(name) {
			a.failf("package %s needs %s: export it, or move it to package bind", pkg.name, qualified)
		}
		imports = append(imports, a.importPathOf(owner))
		return owner + "." + name
	})
	return local, imports
}

func (a *api) importPathOf(name string) string {
	for _, pkg := range a.packages {
		if pkg.name == name {
			return pkg.importPath
		}
	}
	a.failf("the API has no package %s", name)
	return name
}

// packageList returns the file through which package api imports all the others.
// Each of them declares its globals when it is initialised.
func (a *api) packageList() []byte {
	var c code
	c.line("%s\npackage api\n\nimport (", goHeader)
	for _, pkg := range a.packages {
		if pkg.importPath != apiImportPath && len(pkg.sources) > 0 {
			c.line("\t_ %q", pkg.importPath)
		}
	}
	c.line(")")
	return []byte(c.String())
}

// partIn returns what pkg declares of the section, or nil if that is nothing.
func (s *section) partIn(pkg *goPackage) *section {
	part := &section{
		name:      s.name,
		functions: slices.DeleteFunc(slices.Clone(s.functions), func(f *function) bool { return f.pkg != pkg }),
		events:    slices.DeleteFunc(slices.Clone(s.events), func(f *function) bool { return f.pkg != pkg }),
		structs:   slices.DeleteFunc(slices.Clone(s.structs), func(st *structure) bool { return st.pkg != pkg }),
		constants: slices.DeleteFunc(slices.Clone(s.constants), func(g constantGroup) bool { return g.pkg != pkg }),
	}
	if len(part.functions)+len(part.events)+len(part.structs)+len(part.constants) == 0 {
		return nil
	}
	return part
}
