package disk

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"syscall"
	"time"
)

// longestWait is how long another program may keep a file from being replaced.
const longestWait = 5 * time.Second

// WhenFree calls do, and again while it fails because the file is open elsewhere.
// Windows neither renames nor deletes a file that a backup, a virus scanner or
// a web server is reading. It may block, so it is not for the game's loop.
func WhenFree(do func() error) error {
	end := time.Now().Add(longestWait)
	for {
		err := do()
		if !isBusy(err) || time.Now().After(end) {
			return err
		}
		time.Sleep(rand.N(5 * time.Millisecond))
	}
}

func isBusy(err error) bool {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}
