package password

import "sync/atomic"

// taken and returned sum up the memory of the hashes that have begun, and that
// have ended. They are for the whole process, as its heap is.
var taken, returned atomic.Int64

// MemoryMark is a moment, from which on hashes' memory can be told from a gamemode's.
type MemoryMark int64

// MarkMemory returns the present one. Any goroutine may call it.
func MarkMemory() MemoryMark { return MemoryMark(returned.Load()) }

// Since sums up the memory of the hashes that ran at the mark, or have since.
func (m MemoryMark) Since() int { return int(taken.Load() - int64(m)) }
