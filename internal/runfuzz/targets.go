package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

type target struct{ pkg, dir, name string }

func (t target) String() string { return strings.TrimPrefix(t.pkg, "knight/") + " " + t.name }

var declaration = regexp.MustCompile(`(?m)^func (Fuzz\w*)\(\w+ \*testing\.F\)`)

// findTargets reads the source, since go test -list would link every package's tests.
func findTargets(patterns []string, wanted *regexp.Regexp) ([]target, error) {
	cmd := exec.Command("go", append([]string{"list", "-find", "-json=ImportPath,Dir,TestGoFiles,XTestGoFiles"}, patterns...)...)
	cmd.Stderr = os.Stderr
	listing, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	var found []target
	for packages := json.NewDecoder(bytes.NewReader(listing)); packages.More(); {
		var p struct {
			ImportPath, Dir           string
			TestGoFiles, XTestGoFiles []string
		}
		if err := packages.Decode(&p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		for _, file := range append(p.TestGoFiles, p.XTestGoFiles...) {
			source, err := os.ReadFile(filepath.Join(p.Dir, file))
			if err != nil {
				return nil, err
			}
			for _, match := range declaration.FindAllSubmatch(source, -1) {
				if wanted.Match(match[1]) {
					found = append(found, target{p.ImportPath, p.Dir, string(match[1])})
				}
			}
		}
	}
	if found == nil {
		return nil, fmt.Errorf("no fuzz target in %s matches %q", strings.Join(patterns, " "), wanted)
	}
	return found, nil
}
