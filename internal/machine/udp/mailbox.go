package udp

import (
	"bytes"
	"errors"
	"runtime"
	"sync"
	"time"
)

// maxPosted is how many functions may wait before their posters have to.
const maxPosted = 1024

// longAgo is an alarm that rings at once.
var longAgo = time.Unix(1, 0)

// mailbox is all that other goroutines share with the loop. One lock covers
// both the posted functions and the alarm, so no wake-up is lost just before the
// loop sleeps.
type mailbox struct {
	sock socket

	mu            sync.Mutex
	room          sync.Cond
	posted, spare []func()
	owner         string // the goroutine that must never block here
	alarm         time.Time
	asleep        bool
	begun         bool
	stopped       bool
}

func (m *mailbox) init(sock socket) {
	m.sock, m.room.L, m.owner = sock, &m.mu, goroutineID()
}

// begin makes the caller the loop, and reports whether it is to run.
func (m *mailbox) begin() (start bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.begun {
		return false, errors.New("a loop runs only once")
	}
	m.begun, m.owner = true, goroutineID()
	return !m.stopped, nil
}

// stop ends all posting, and reports whether the loop has never run.
func (m *mailbox) stop() (idle bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	idle = !m.begun && !m.stopped
	m.stopped = true
	m.room.Broadcast()
	m.wake()
	return idle
}

func (m *mailbox) post(fn func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.posted) >= maxPosted {
		for caller := goroutineID(); len(m.posted) >= maxPosted && !m.stopped && caller != m.owner; {
			m.room.Wait()
		}
	}
	if !m.stopped {
		m.posted = append(m.posted, fn)
		m.wake()
	}
}

// take returns what was posted, which is the loop's until its next take.
func (m *mailbox) take() (posted []func(), stopped bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.asleep = false
	posted = m.posted
	m.posted, m.spare = m.spare[:0], posted
	m.room.Broadcast()
	return posted, m.stopped
}

// sleep sets the alarm, unless something is posted and the loop must stay awake.
func (m *mailbox) sleep(until time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.asleep = len(m.posted) == 0 && !m.stopped
	if m.asleep {
		m.setAlarm(until)
	}
	return m.asleep
}

// clearAlarm clears an alarm that has rung.
func (m *mailbox) clearAlarm() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.asleep = false
	m.setAlarm(time.Time{})
}

func (m *mailbox) wake() {
	if m.asleep {
		m.setAlarm(longAgo)
	}
}

func (m *mailbox) setAlarm(at time.Time) {
	if !at.Equal(m.alarm) {
		m.alarm = at
		m.sock.setAlarm(at)
	}
}

// goroutineID reads the caller's number off its stack trace, since nothing else
// tells the loop from other posters. It is slow, and asked only of a poster
// that finds the mailbox full.
func goroutineID() string {
	var buf [40]byte
	id, _, _ := bytes.Cut(buf[len("goroutine "):runtime.Stack(buf[:], false)], []byte(" "))
	return string(id)
}
