package logging

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a log file of bounded size. When it is full it becomes PATH.1, the
// former PATH.1 becomes PATH.2, and the oldest is deleted. It is for one goroutine.
type File struct {
	// Failed, if set, is called when writes begin to fail.
	Failed func(error)

	path    string
	size    int64
	keep    int
	file    *os.File
	failing bool
}

// OpenFile opens a log that holds size bytes, beside keep older ones.
func OpenFile(path string, size, keep int) (*File, error) {
	f := &File{path: path, size: int64(size), keep: keep}
	_, err := f.room()
	return f, err
}

// room returns how many more bytes fit. It reopens the file if that has been moved or deleted.
func (f *File) room() (int64, error) {
	if f.file != nil {
		open, err := f.file.Stat()
		if named, gone := os.Stat(f.path); err == nil && gone == nil && os.SameFile(open, named) {
			return f.size - open.Size(), nil
		}
		_ = f.Close() // it is no longer the log
	}
	// A rotation would rename a device or a pipe.
	if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%s is not a plain file", f.path)
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o750); err != nil {
		return 0, err
	}
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o640)
	if err != nil {
		return 0, err
	}
	f.file = file
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	return f.size - info.Size(), nil
}

// Write takes whole lines, and never splits one between files.
func (f *File) Write(lines []byte) (int, error) {
	n, err := f.write(lines)
	if err != nil && !f.failing && f.Failed != nil {
		f.Failed(err)
	}
	f.failing = err != nil
	return n, err
}

func (f *File) write(lines []byte) (written int, err error) {
	for written < len(lines) {
		room, err := f.room()
		if err != nil {
			return written, err
		}
		part := lines[written:]
		if int64(len(part)) > room {
			end := bytes.LastIndexByte(part[:max(room, 0)], '\n') + 1
			if end == 0 && room == f.size { // a line longer than a whole file
				first, _, _ := bytes.Cut(part, []byte("\n"))
				end = min(len(first)+1, len(part))
			}
			part = part[:end]
		}
		if len(part) == 0 {
			if err := f.rotate(); err != nil {
				// Windows cannot rename a file that someone is reading. A long file is better than lost lines.
				return written + f.overfill(lines[written:]), err
			}
		} else {
			var n int
			n, err = f.file.Write(part)
			written += n
		}
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

func (f *File) overfill(lines []byte) (written int) {
	if _, err := f.room(); err == nil {
		written, _ = f.file.Write(lines) // the failed rotation is what is reported
	}
	return written
}

func (f *File) rotate() error {
	_ = f.Close() // Windows cannot rename an open file
	if f.keep == 0 {
		return os.Remove(f.path)
	}
	// Files are renamed only up to the first missing number. Otherwise a rotation that fails
	// half-way would delete one old file at each retry.
	old := func(n int) string { return fmt.Sprintf("%s.%d", f.path, n) }
	gap := 1
	for ; gap < f.keep; gap++ {
		if _, err := os.Lstat(old(gap)); errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	for n := gap; n > 1; n-- {
		if err := os.Rename(old(n-1), old(n)); err != nil {
			return err
		}
	}
	return os.Rename(f.path, old(1))
}

// Close closes the file. A later write opens it again.
func (f *File) Close() error {
	if f.file == nil {
		return nil
	}
	file := f.file
	f.file = nil
	return file.Close()
}
