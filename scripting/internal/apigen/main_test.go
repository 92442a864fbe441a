package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	const root = "../../.."
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is stale: run go generate ./...", path)
		}
	}
	for _, path := range orphans(root, files) {
		t.Errorf("%s is left over: run go generate ./...", path)
	}
}

func TestFaultyDeclarationsAreNamed(t *testing.T) {
	for want, source := range map[string]string{
		"Heal has no description":                 "//knight:func players\nfunc Heal() {}",
		"no //knight:arg function returns Amount": "// Heal heals.\n//knight:func players\nfunc Heal(amount Amount) {}",
		"names amont, which is no parameter":      "// Heal heals.\n//knight:func players\n//knight:default amont=1\nfunc Heal() {}",
		"needs rule=refuse":                       "// OnX runs.\n//knight:event players\nfunc OnX() *event.List[func() bool] {}",
	} {
		root := t.TempDir()
		if err := os.MkdirAll(filepath.Join(root, apiDir), 0o755); err != nil {
			t.Fatal(err)
		}
		for name, text := range map[string]string{apiDir + "/a.go": "package api\n" + source} {
			if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := generate(root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
