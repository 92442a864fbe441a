package disk

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestReplaceOutlastsAReader(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "list")
	if err := Replace(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	closing := time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })
	defer closing.Stop()
	defer reader.Close()
	if err := Replace(path, []byte("new"), 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(path)
	left, _ := os.ReadDir(dir)
	if string(got) != "new" || len(left) != 1 {
		t.Errorf("read %q, %v; the folder has %v", got, err, left)
	}
}

func TestAFailedReplaceNamesTheFileAndLeavesNoDraft(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, strings.Repeat("x", 300))
	err := Replace(path, []byte("new"), 0o600)
	left, _ := os.ReadDir(dir)
	if err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") || len(left) != 0 {
		t.Errorf("got %v; the folder has %v", err, left)
	}
}
