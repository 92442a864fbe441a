package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAMistakeIsFoundOnlyForItsSystem(t *testing.T) {
	module := t.TempDir()
	err := os.CopyFS(module, fstest.MapFS{
		"go.mod":  {Data: []byte("module m\ngo 1.26\n")},
		"main.go": {Data: []byte("package main\nimport \"syscall\"\nfunc main() { _ = syscall.SIGUSR1 }\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := check(module, "darwin/arm64"); err != nil {
		t.Errorf("macOS has that signal: %v", err)
	}
	if err := check(module, "windows/amd64"); err == nil || !strings.Contains(err.Error(), "main.go:3:27: undefined: syscall.SIGUSR1") {
		t.Errorf("Windows lacks that signal, but the check says: %v", err)
	}
}
