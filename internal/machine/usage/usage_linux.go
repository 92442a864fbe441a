package usage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func read(pid int) (Usage, error) {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if errors.Is(err, fs.ErrNotExist) {
		return Usage{}, unix.ESRCH
	} else if err != nil {
		return Usage{}, err
	}
	var size, pages, ofFiles int64
	if _, err := fmt.Sscan(string(statm), &size, &pages, &ofFiles); err != nil {
		return Usage{}, err
	}
	if size == 0 { // it has ended, and its parent has yet to notice
		return Usage{}, unix.ESRCH
	}
	// This is the clock of clock_getcpuclockid(3). /proc counts only in ticks of 10 ms.
	var t unix.Timespec
	err = unix.ClockGettime(int32(^pid<<3|2), &t)
	page := int64(os.Getpagesize())
	return Usage{time.Duration(t.Nano()), pages * page, (pages - ofFiles) * page}, err
}

func self() Usage {
	u, _ := read(os.Getpid())
	return u
}
