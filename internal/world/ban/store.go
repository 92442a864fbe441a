package ban

import (
	"slices"
	"time"

	"knight/internal/timer"
)

const retryDelay = 10 * time.Second

// change replaces whatever the list has for a range with an entry, or with nothing.
type change struct {
	of Range
	to *entry
}

// store keeps the list and its file in step. The file is the truth: each save
// reads it again and applies the unsaved changes, so what its owner has edited
// by hand is never overwritten, and neither is a file that cannot be read.
type store struct {
	path    string
	unsaved []change
	busy    bool
	retry   *timer.Timer
	// waiting are told how the next sync went.
	waiting []func(error)
}

// Open reads the list, before the server starts.
func (b *Bans) Open() error {
	entries, err := readFile(b.path)
	b.listed = indexOf(entries)
	return err
}

// Len counts the ranges on the list.
func (b *Bans) Len() int { return len(b.listed.until) }

// Reload reads the file again and saves what is unsaved. On an error the list stays as it is.
func (b *Bans) Reload(done func(error)) {
	b.waiting = append(b.waiting, done)
	b.sync()
}

// Close calls done once every change is on the disk or, failing that, in the log.
func (b *Bans) Close(done func()) {
	if len(b.unsaved) == 0 {
		done()
		return
	}
	b.Reload(func(error) {
		b.retry.Stop()
		for _, c := range b.unsaved {
			b.log.Error("a change to the ban list is lost", "address", c.of, "banned", c.to != nil)
		}
		done()
	})
}

func (b *Bans) record(c change) {
	b.apply(c)
	b.unsaved = append(b.unsaved, c)
	if !b.retry.Pending() {
		b.sync()
	}
}

func (b *Bans) apply(c change) {
	if c.to == nil {
		delete(b.listed.until, c.of)
	} else {
		b.listed.put(c.of, c.to.Expires.Time)
	}
}

func (b *Bans) sync() {
	if b.busy {
		return
	}
	b.retry.Stop()
	path, changes, waiting := b.path, slices.Clone(b.unsaved), b.waiting
	b.busy, b.waiting = true, nil
	b.env.Go(func() func() {
		listed, err := updateFile(path, changes)
		return func() {
			b.busy = false
			if err == nil {
				b.listed, b.unsaved = listed, b.unsaved[len(changes):]
				for _, c := range b.unsaved {
					b.apply(c)
				}
			} else if len(b.unsaved) > 0 {
				b.log.Error("cannot save the ban list; its changes hold, and saving will be tried again", "error", err)
				b.retry = b.timers.After(retryDelay, b.sync)
			}
			for _, done := range waiting {
				done(err)
			}
			if len(b.waiting) > 0 || (err == nil && len(b.unsaved) > 0) {
				b.sync()
			}
		}
	})
}

func updateFile(path string, changes []change) (index, error) {
	entries, err := readFile(path)
	if err != nil || len(changes) == 0 {
		return indexOf(entries), err
	}
	last := map[Range]int{}
	for i, c := range changes {
		last[c.of] = i
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool {
		_, changed := last[e.covers]
		return changed
	})
	for i, c := range changes {
		if c.to != nil && last[c.of] == i {
			entries = append(entries, *c.to)
		}
	}
	return indexOf(entries), writeFile(path, entries)
}

// indexOf lets the longest ban stand, where a range is listed twice.
func indexOf(entries []entry) index {
	var x index
	for _, e := range entries {
		if until, twice := x.until[e.covers]; !twice || e.Expires.IsZero() || over(until, e.Expires.Time) {
			x.put(e.covers, e.Expires.Time)
		}
	}
	return x
}
