//go:build !windows

package disk

import "os"

// CreatePrivate makes a new file that only this user can read. It fails if there is one.
func CreatePrivate(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}
