// Package schedule keeps the work of one script that outlasts its versions: the
// runs of system.task and system.flow. A run holds a name and encoded data, and no
// code, so each version supplies the function for a name.
package schedule

import (
	"cmp"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"knight/internal/machine/event"
	"knight/internal/machine/timer"
	"knight/internal/world/player"
	"knight/internal/world/takeover"
)

// The limits of one script.
const (
	// MaxData is the most encoded bytes of one run.
	MaxData = 1 << 20
	maxRuns = 100_000
	maxSize = 64 << 20
)

// Name is how the log names a task or a flow, such as `task "thaw"`.
type Name string

// Kind says when a run starts and ends.
type Kind uint8

// The kinds of runs.
const (
	// Once ends when its time has come.
	Once Kind = iota
	// Repeating goes on until it is cancelled.
	Repeating
	// Flow has no time. The script starts it, and cancels it when its function has finished.
	Flow
)

// Work is what a run does. Two runs with equal Work do the same.
type Work struct {
	Name Name
	Kind Kind
	Data string
	// Player is the one whose session the run ends with, or nil.
	Player *player.Player
}

// Source is what the code that adds a run is doing.
type Source struct {
	// Loading is the top level or a system.start.
	Loading bool
	// Greeting is OnPlayerConnect or OnPlayerResume, and Resuming only the latter.
	Greeting, Resuming bool
	// Keyed is a system.keyed, and Once a system.once. Later loads skip such code, so its
	// runs are always new, and belong to no load.
	Keyed bool
	Once  *takeover.Once
}

func (s Source) skippedLater() bool { return s.Keyed || s.Once != nil }

// Run is one piece of pending work.
type Run struct {
	ID int
	Work
	Source Source

	due    time.Time
	period time.Duration
	timer  *timer.Timer
	// load is the number of the load that added the run or last took it over.
	load int
}

// Schedule has the runs of one script.
type Schedule struct {
	timers  *timer.Queue
	players *player.Roster

	handlers map[Name]func(*Run)
	runs     map[int]*Run
	byName   index[Name]
	byPlayer index[*player.Player]
	// overdue are the runs whose time came when no function could take them.
	overdue      index[Name]
	lastID, size int
	listeners    []*event.Handle

	loads int
	// load is nil unless one is under way.
	load *load
}

// New returns an empty schedule. timers must wait while the game is paused.
func New(timers *timer.Queue, players *player.Roster) *Schedule {
	return &Schedule{
		timers: timers, players: players, loads: 1,
		handlers: map[Name]func(*Run){}, runs: map[int]*Run{},
		byName: index[Name]{}, byPlayer: index[*player.Player]{}, overdue: index[Name]{},
	}
}

// Len is the number of runs.
func (s *Schedule) Len() int { return len(s.runs) }

// Declare sets the function of a name, and reports whether the name was free.
func (s *Schedule) Declare(name Name, handler func(*Run)) bool {
	if s.handlers[name] != nil {
		return false
	}
	s.handlers[name] = handler
	s.wakeOverdue(name)
	return true
}

// Undeclare removes the function of a name. Its runs stay.
func (s *Schedule) Undeclare(name Name) { delete(s.handlers, name) }

// Suspend removes all functions, so that no run starts in a version that is ending.
func (s *Schedule) Suspend() { clear(s.handlers) }

// Add adds a run that is due after delay. A load gets an earlier version's run
// instead, if there is one that does the same work.
func (s *Schedule) Add(work Work, delay time.Duration, source Source) (*Run, error) {
	// A chain of zero delays must let the clock move, a virtual one too.
	delay = max(delay, time.Millisecond)
	r := s.takeOver(work, delay, source)
	if r != nil {
		return r, nil
	}
	if len(s.runs) >= maxRuns {
		return nil, fmt.Errorf("%d runs are pending already", maxRuns)
	}
	if s.size+len(work.Data) > maxSize {
		return nil, fmt.Errorf("the data of all pending runs would take over %d MiB", maxSize>>20)
	}
	s.lastID++
	r = &Run{ID: s.lastID, Work: work, Source: source, due: s.timers.Now().Add(delay), period: delay, load: s.loads}
	r.timer = s.timers.New(func() { s.fire(r) })
	s.insert(r)
	s.undoOnFailure(source, func() { s.remove(r) })
	return r, nil
}

// Get returns the pending run with that name and id, or nil.
func (s *Schedule) Get(name Name, id int) *Run { return s.byName[name][id] }

// Pending returns the runs of a name, oldest first. With a player, it returns only theirs.
func (s *Schedule) Pending(name Name, p *player.Player) []*Run {
	if p == nil {
		return s.byName.sorted(name)
	}
	return slices.DeleteFunc(s.byPlayer.sorted(p), func(r *Run) bool { return r.Name != name })
}

// InFlow reports whether the player is in the flow with that name.
func (s *Schedule) InFlow(name Name, p *player.Player) bool {
	return slices.ContainsFunc(s.Pending(name, p), func(r *Run) bool { return r.Kind == Flow })
}

// Remaining is the time until the run is due.
func (s *Schedule) Remaining(r *Run) time.Duration { return max(r.due.Sub(s.timers.Now()), 0) }

// Cancel ends a run, and reports whether it was pending. It takes nil.
func (s *Schedule) Cancel(r *Run, source Source) bool {
	if r == nil || s.runs[r.ID] == nil {
		return false
	}
	s.remove(r)
	s.undoOnFailure(source, func() {
		if r.Player == nil || s.players.Get(r.Player.ID) == r.Player || r.Player.Away() && !r.Player.Leaving() {
			s.insert(r)
		}
	})
	return true
}

// Clear ends all runs. The log names those that had yet to run, and gives why as the cause.
func (s *Schedule) Clear(log *slog.Logger, why string) {
	s.Abort()
	for _, name := range slices.Sorted(maps.Keys(s.byName)) {
		lost := 0
		for _, r := range s.byName.sorted(name) {
			if r.Kind == Once {
				lost++
			}
			s.remove(r)
		}
		if lost > 0 {
			log.Warn(fmt.Sprintf("%s cancels the pending runs of %s", why, name), "runs", lost)
		}
	}
	for _, listener := range s.listeners {
		listener.Remove()
	}
	s.listeners = nil
}

func (s *Schedule) insert(r *Run) {
	s.runs[r.ID] = r
	s.size += len(r.Data)
	s.byName.add(r.Name, r)
	if r.Player != nil {
		s.followPlayers()
		s.byPlayer.add(r.Player, r)
	}
	if r.Kind != Flow {
		r.timer.Set(r.due)
	}
}

func (s *Schedule) remove(r *Run) {
	if s.runs[r.ID] == nil {
		return
	}
	r.timer.Stop()
	delete(s.runs, r.ID)
	s.size -= len(r.Data)
	s.byName.remove(r.Name, r)
	s.byPlayer.remove(r.Player, r)
	s.overdue.remove(r.Name, r)
}

func (s *Schedule) fire(r *Run) {
	handler := s.handlers[r.Name]
	if handler == nil || s.load != nil {
		s.overdue.add(r.Name, r)
		return
	}
	if r.Kind == Repeating {
		turns := s.timers.Now().Sub(r.due)/r.period + 1
		r.due = r.due.Add(turns * r.period)
		r.timer.Set(r.due)
	} else {
		s.remove(r)
	}
	handler(r)
}

func (s *Schedule) wakeOverdue(name Name) {
	for _, r := range s.overdue.sorted(name) {
		r.timer.Set(r.due)
	}
	delete(s.overdue, name)
}

// followPlayers starts to listen at the first run of a player, since most scripts have none.
func (s *Schedule) followPlayers() {
	if s.listeners != nil {
		return
	}
	s.listeners = []*event.Handle{
		s.players.Left.Listen(s.playerLeft),
		s.players.Gone.Listen(func(p *player.Player, _ player.Reason) {
			for _, r := range s.byPlayer[p] {
				s.remove(r)
			}
		}),
	}
}

// playerLeft is for a restart of the gamemode, where the session goes on. The script
// gets OnPlayerConnect again, which may take the player's runs over. A flow ends,
// because its dialog closes.
func (s *Schedule) playerLeft(p *player.Player, _ player.Reason) {
	for _, r := range s.byPlayer[p] {
		r.load = beforeRestart
		if r.Kind == Flow {
			s.remove(r)
		}
	}
}

// index groups runs by a key. It keeps no empty group.
type index[K comparable] map[K]map[int]*Run

func (x index[K]) add(key K, r *Run) {
	if x[key] == nil {
		x[key] = map[int]*Run{}
	}
	x[key][r.ID] = r
}

func (x index[K]) remove(key K, r *Run) {
	delete(x[key], r.ID)
	if len(x[key]) == 0 {
		delete(x, key)
	}
}

func (x index[K]) sorted(key K) []*Run {
	return slices.SortedFunc(maps.Values(x[key]), func(a, b *Run) int { return cmp.Compare(a.ID, b.ID) })
}
