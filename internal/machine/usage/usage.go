// Package usage reads how much CPU time and memory a process has taken.
package usage

import (
	"fmt"
	"time"
)

// Usage is that of one process, without its children.
type Usage struct {
	// CPU is the time that all its threads have run, in the kernel too.
	CPU time.Duration
	// Resident is in bytes.
	Resident int64
	// Private is the part of that which no file backs. Only Linux reports it.
	Private int64
}

// MiB is the resident memory.
func (u Usage) MiB() float64 { return float64(u.Resident) / (1 << 20) }

// PrivateMiB is the private memory.
func (u Usage) PrivateMiB() float64 { return float64(u.Private) / (1 << 20) }

// Of reads the usage of a process on this machine.
func Of(pid int) (Usage, error) {
	u, err := read(pid)
	if err != nil {
		return u, fmt.Errorf("cannot measure process %d: %w", pid, err)
	}
	return u, nil
}

// Self reads the usage of this process, cheaply. A value that the system does not report is 0.
func Self() Usage { return self() }
