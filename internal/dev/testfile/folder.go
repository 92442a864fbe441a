package testfile

import (
	"os"
	"path/filepath"
	"testing"
)

// Folder makes a temporary folder from the paths of files and their texts.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Read returns the text of a file, which must exist.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// ReadOrEmpty returns the text of a file, or nothing if it cannot be read yet.
func ReadOrEmpty(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}
