// Package disk replaces files so that no reader and no crash sees half of one.
package disk

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// Replace writes a file wholly or not at all, and returns once that would survive
// a power cut. A file that exists keeps its permissions; a new one gets perm.
func Replace(path string, data []byte, perm fs.FileMode) error {
	// A rename would replace a link, and leave the real file behind.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer folder.Close()
	name := filepath.Base(path)
	if err := ReplaceIn(folder, name, name+"."+rand.Text()+".tmp", data, perm); err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: cmp.Or(errors.Unwrap(err), err)}
	}
	return FlushFolder(folder.Open("."))
}

// ReplaceIn fills a new file called draft, and renames it to name. The caller
// flushes the folder.
func ReplaceIn(root *os.Root, name, draft string, data []byte, perm fs.FileMode) error {
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if old, err := root.Stat(name); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(data)
	err = cmp.Or(err, file.Sync(), file.Close())
	if err == nil {
		err = WhenFree(func() error { return root.Rename(draft, name) })
	}
	if err != nil {
		_ = root.Remove(draft) // the first error is the cause
	}
	return err
}

// FlushFolder makes the names in a folder durable, where the system has a way.
// It takes the results of an Open, and closes the folder.
func FlushFolder(dir *os.File, err error) error {
	if err != nil {
		return err
	}
	defer dir.Close()
	if runtime.GOOS == "windows" {
		return nil
	}
	err = dir.Sync()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		return nil
	}
	return err
}
