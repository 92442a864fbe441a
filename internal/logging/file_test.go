package logging

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func folderText(dir string) string {
	var parts []string
	files, _ := os.ReadDir(dir)
	for _, f := range files {
		data, _ := os.ReadFile(filepath.Join(dir, f.Name()))
		parts = append(parts, f.Name()+"="+strings.ReplaceAll(string(data), "\n", ","))
	}
	return strings.Join(parts, " ")
}

func TestFileRotatesBetweenLines(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "logs")
	for _, step := range [][2]string{
		{"aaa\n", "k=aaa,"},
		{"bbb\nccc\n", "k=ccc, k.1=aaa,bbb,"},
		{"ddd\nlonger than a file\neee\n", "k=eee, k.1=longer than a file, k.2=ccc,ddd,"},
	} {
		f, err := OpenFile(filepath.Join(dir, "k"), 10, 2)
		if err != nil {
			t.Fatal(err)
		}
		_, err = io.WriteString(f, step[0])
		if got := folderText(dir); err != nil || f.Close() != nil || got != step[1] {
			t.Errorf("after %q: %s, %v", step[0], got, err)
		}
	}
}

func TestFileComesBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows deletes no open file")
	}
	dir := filepath.Join(t.TempDir(), "logs")
	f, err := OpenFile(filepath.Join(dir, "k"), 10, 0)
	if err != nil {
		t.Fatal(err)
	}
	failures := 0
	f.Failed = func(error) { failures++ }
	_, _ = os.RemoveAll(dir), os.WriteFile(dir, nil, 0o600) // in the folder's way
	_, _ = io.WriteString(f, "lost\n")
	_, _ = io.WriteString(f, "lost\n")
	_ = os.Remove(dir)
	_, _ = io.WriteString(f, "aaa\nbbb\nccc\n")
	if got := folderText(dir); failures != 1 || got != "k=ccc," || f.Close() != nil {
		t.Errorf("%d failures, and %s", failures, got)
	}
	if _, err := OpenFile(dir, 10, 0); err == nil || !strings.Contains(err.Error(), "not a plain file") {
		t.Errorf("a folder gives %v", err)
	}
}
