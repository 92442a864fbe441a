package scaffold

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// createdPaths are the files and folders that have been made, so that a failure can delete only those.
type createdPaths []string

// write makes a file that must not exist, and the folders above it.
func (t *createdPaths) write(path, text string, mode os.FileMode) error {
	if err := t.folder(filepath.Dir(path)); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	*t = append(*t, path)
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}

func (t *createdPaths) folder(path string) error {
	info, err := os.Stat(path)
	parent := filepath.Dir(path)
	switch {
	case err == nil && !info.IsDir():
		return fmt.Errorf("%s is a file, where a folder is needed", path)
	case err == nil || parent == path:
		return err
	}
	if err := t.folder(parent); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*t = append(*t, path)
	return nil
}

func (t createdPaths) undo() error {
	var errs []error
	for _, path := range slices.Backward(t) {
		errs = append(errs, os.Remove(path))
	}
	return errors.Join(errs...)
}
