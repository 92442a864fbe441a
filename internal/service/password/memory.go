package password

import "sync/atomic"

// taken and returned sum up the memory of the hashes that have begun, and that
// have ended. They count for the whole process, like its heap.
var taken, returned atomic.Int64

// MemoryMark is a moment from which the hashes' memory is counted, so that it is not charged to the gamemode.
type MemoryMark int64

// MarkMemory returns the mark of this moment. Any goroutine may call it.
func MarkMemory() MemoryMark { return MemoryMark(returned.Load()) }

// Since sums up the memory of the hashes that were running at the mark, or began later.
func (m MemoryMark) Since() int { return int(taken.Load() - int64(m)) }
