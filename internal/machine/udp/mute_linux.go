package udp

import (
	"os"
	"runtime"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// mute takes the socket out of the runtime's poller, which wakes a thread for
// each datagram even if nobody waits for it. Only closing a descriptor does
// that, so the socket lives on in a copy.
func (s *batchSocket) mute(muted bool) {
	if muted == (s.conn == nil) {
		return
	}
	if !muted {
		file := os.NewFile(s.fd, "udp")
		s.conn = file
		s.raw, _ = file.SyscallConn() // fails only for a nil file
		return
	}
	if runtime.GOMAXPROCS(0) == 1 {
		return // the bell would keep every other goroutine from running
	}
	fd, err := unix.FcntlInt(s.fd, unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return // it stays audible, which only costs time
	}
	_ = s.conn.Close()
	s.conn, s.raw, s.fd = nil, nil, uintptr(fd)
}

// The operations of futex(2), for a word that no other process shares.
const futexWait, futexWake = 128, 129

// bell is the alarm of a muted socket. The runtime's timers will not do, as
// they sleep in whole milliseconds.
type bell struct {
	epoch   time.Time
	at      atomic.Int64 // since the epoch
	changes atomic.Uint32
}

func (b *bell) set(at time.Time) {
	b.at.Store(int64(max(at.Sub(b.epoch), 0)))
	b.changes.Add(1)
	_, _, _ = unix.RawSyscall(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&b.changes)), futexWake, 1)
}

// await returns at once if no alarm is set. It keeps its processor for the short
// while, or the runtime's monitor would wake more often than datagrams did. The
// signal with which the runtime preempts a goroutine ends the call.
func (b *bell) await() {
	for {
		seen := b.changes.Load()
		left := time.Duration(b.at.Load()) - time.Since(b.epoch)
		if left <= 0 {
			return
		}
		timeout := unix.NsecToTimespec(int64(left))
		_, _, _ = unix.RawSyscall6(unix.SYS_FUTEX, uintptr(unsafe.Pointer(&b.changes)), futexWait, uintptr(seen), uintptr(unsafe.Pointer(&timeout)), 0, 0)
	}
}
