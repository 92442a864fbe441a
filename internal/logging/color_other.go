//go:build !windows

package logging

import "os"

func enableColor(*os.File) bool { return true }
