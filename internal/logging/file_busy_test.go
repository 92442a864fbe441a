package logging

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFileThatCannotBeRotatedLosesNoLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	if err := os.MkdirAll(filepath.Join(path+".1", "in the way"), 0o750); err != nil {
		t.Fatal(err)
	}
	failures := 0
	f := &File{path: path, size: 4, keep: 1, Failed: func(error) { failures++ }}
	defer f.Close()
	for _, line := range []string{"one\n", "two\n", "three\n"} {
		_, _ = f.Write([]byte(line))
	}
	got, err := os.ReadFile(path)
	if string(got) != "one\ntwo\nthree\n" || failures != 1 {
		t.Errorf("read %q, %v, after %d reported failures", got, err, failures)
	}
}
