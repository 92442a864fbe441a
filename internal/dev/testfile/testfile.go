// Package testfile has the file operations that tests need and systems differ in.
package testfile

import (
	"os"
	"testing"

	"knight/internal/machine/disk"
)

// Symlink makes a link, or skips the test. Windows allows links only to some
// users, and Wine reports success without making one.
func Symlink(t testing.TB, target, link string) {
	t.Helper()
	err := os.Symlink(target, link)
	if err == nil {
		_, err = os.Lstat(link)
	}
	if err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

// Rename tries again while a file is being read, as editors on Windows do.
func Rename(t testing.TB, from, to string) {
	t.Helper()
	if err := disk.WhenFree(func() error { return os.Rename(from, to) }); err != nil {
		t.Fatal(err)
	}
}
