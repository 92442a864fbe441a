package serve

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAContainersOutputIsToldFromOthers(t *testing.T) {
	dir := t.TempDir()
	for name, want := range map[string]bool{"first": true, "other": false} {
		output, err := os.Create(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		defer output.Close()
		if got := isFileAt(output, filepath.Join(dir, "first")); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
