// Command crosscheck type-checks this module for other systems, such as windows/amd64.
// It reads only the declarations of dependencies, which go build would spend minutes compiling.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	for _, target := range os.Args[1:] {
		if err := check(".", target); err != nil {
			fmt.Fprintf(os.Stderr, "%s:\n%v\n", target, err)
			os.Exit(1)
		}
	}
}

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir string
	GoFiles         []string
	ImportMap       map[string]string
	DepOnly         bool
}

func check(module, target string) error {
	goos, goarch, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,GoFiles,ImportMap,DepOnly", "./...")
	cmd.Dir, cmd.Stderr = module, os.Stderr
	cmd.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0")
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("go list: %w", err)
	}
	c := checker{token.NewFileSet(), types.SizesFor("gc", goarch), map[string]*types.Package{}}
	// A package comes after all that it imports.
	for packages := json.NewDecoder(bytes.NewReader(out)); packages.More(); {
		var p listed
		if err := packages.Decode(&p); err != nil {
			return err
		}
		if err := c.add(p); err != nil {
			return err
		}
	}
	return nil
}

type checker struct {
	positions *token.FileSet
	sizes     types.Sizes
	checked   map[string]*types.Package
}

func (c checker) add(p listed) error {
	if p.ImportPath == "unsafe" {
		c.checked[p.ImportPath] = types.Unsafe
		return nil
	}
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(c.positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	var mistakes []error
	config := types.Config{
		IgnoreFuncBodies: p.DepOnly,
		Sizes:            c.sizes,
		Error:            func(err error) { mistakes = append(mistakes, err) },
		Importer:         imports{p.ImportMap, c.checked},
	}
	c.checked[p.ImportPath], _ = config.Check(p.ImportPath, c.positions, files, nil)
	return errors.Join(mistakes...)
}

type imports struct {
	vendored map[string]string
	checked  map[string]*types.Package
}

func (i imports) Import(path string) (*types.Package, error) {
	if vendored, ok := i.vendored[path]; ok {
		path = vendored
	}
	if p := i.checked[path]; p != nil {
		return p, nil
	}
	return nil, errors.New("go list did not name it")
}
