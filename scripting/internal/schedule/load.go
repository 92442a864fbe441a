package schedule

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"time"

	"knight/internal/world/player"
)

// beforeRestart stands for the load of a run whose player has been through a restart since.
const beforeRestart = 0

// load is a load of the script that is under way.
type load struct {
	// undo reverses what the load has changed, since a failed load loses its state too.
	undo []func()
	// earlier has the runs that the load may still take over, for each name that it has used.
	earlier map[Name]map[Work][]*Run
	// repeats says for which names and players the load has asked for a repeating run.
	repeats map[Name]map[*player.Player]bool
}

// undoOnFailure records how to reverse a change that the load's own code has made. What
// a handler does meanwhile stays, as does a system.once that no load will repeat.
func (s *Schedule) undoOnFailure(source Source, undo func()) {
	if s.load == nil || !source.Loading && source.Once == nil {
		return
	}
	s.load.undo = append(s.load.undo, func() {
		if !source.Once.Stands() {
			undo()
		}
	})
}

func (l *load) noteRepeat(work Work) {
	if l.repeats[work.Name] == nil {
		l.repeats[work.Name] = map[*player.Player]bool{}
	}
	l.repeats[work.Name][work.Player] = true
}

// Begin starts a load. A load before it that was not committed is undone.
func (s *Schedule) Begin() {
	s.Abort()
	s.loads++
	s.load = &load{earlier: map[Name]map[Work][]*Run{}, repeats: map[Name]map[*player.Player]bool{}}
}

// Abort undoes the load that is under way, if any.
func (s *Schedule) Abort() {
	if s.load == nil {
		return
	}
	for _, undo := range slices.Backward(s.load.undo) {
		undo()
	}
	s.load = nil
}

// Commit ends the load that is under way, if any. It warns of runs that the new
// version has no function for.
func (s *Schedule) Commit(log *slog.Logger) {
	l := s.load
	if l == nil {
		return
	}
	s.load = nil
	for _, name := range slices.Sorted(maps.Keys(s.byName)) {
		declared := s.handlers[name] != nil
		if l.repeats[name] != nil || !declared {
			s.dropOutdated(log, name, l.repeats[name])
		}
		switch waiting := len(s.byName[name]); {
		case declared:
			s.wakeOverdue(name)
		case waiting > 0:
			log.Warn(fmt.Sprintf("this version has no %s, so its pending runs wait for a version that has", name), "runs", waiting)
		}
	}
}

// dropOutdated ends the repeating runs that an earlier load started, if this one has
// started others in their place. Otherwise each edit of their data would add another.
// replaced has the players of the new runs, and is nil if the task itself is gone.
func (s *Schedule) dropOutdated(log *slog.Logger, name Name, replaced map[*player.Player]bool) {
	dropped := 0
	for _, r := range s.byName[name] {
		if repeatedByLoads(r.Work, r.Source) && r.load != s.loads && (replaced == nil || replaced[r.Player]) {
			s.remove(r)
			dropped++
		}
	}
	if dropped > 0 {
		log.Info(fmt.Sprintf("repeating runs of %s end, since this version does not start them", name), "runs", dropped)
	}
}

// repeatedByLoads reports whether the work repeats, and is started by code that each load may run again.
func repeatedByLoads(work Work, source Source) bool {
	return work.Kind == Repeating && !source.skippedLater() && (source.Loading || source.Greeting && work.Player != nil)
}

// Inherited reports whether a load is under way that has neither added the run nor taken it over.
func (s *Schedule) Inherited(r *Run) bool { return s.load != nil && r.load != s.loads }

// Loading reports whether a load is under way.
func (s *Schedule) Loading() bool { return s.load != nil }

// takeOver returns an earlier run that stands for the new work, or nil. The run keeps its deadline.
func (s *Schedule) takeOver(work Work, delay time.Duration, source Source) *Run {
	var r *Run
	switch {
	case source.skippedLater():
	case s.load != nil && (source.Loading || source.Resuming || source.Greeting && work.Player != nil):
		r = s.nextEarlier(work)
		if repeatedByLoads(work, source) {
			s.load.noteRepeat(work)
		}
	case source.Greeting && work.Player != nil: // after an await, or after a restart
		runs := s.byPlayer.sorted(work.Player)
		if i := slices.IndexFunc(runs, func(r *Run) bool { return r.load != s.loads && r.Work == work }); i >= 0 {
			r = runs[i]
		}
	}
	if r == nil {
		return nil
	}
	r.load = s.loads
	if old := r.period; r.Kind == Repeating && delay != old {
		s.setPeriod(r, delay)
		s.undoOnFailure(source, func() { s.setPeriod(r, old) })
	}
	return r
}

func (s *Schedule) nextEarlier(work Work) *Run {
	earlier := s.load.earlier[work.Name]
	if earlier == nil {
		earlier = map[Work][]*Run{}
		for _, r := range s.byName.sorted(work.Name) {
			if r.load != s.loads {
				earlier[r.Work] = append(earlier[r.Work], r)
			}
		}
		s.load.earlier[work.Name] = earlier
	}
	for len(earlier[work]) > 0 {
		r := earlier[work][0]
		earlier[work] = earlier[work][1:]
		if s.runs[r.ID] != nil {
			return r
		}
	}
	return nil
}

// setPeriod counts the new period from the run's last turn.
func (s *Schedule) setPeriod(r *Run, period time.Duration) {
	r.due, r.period = r.due.Add(period-r.period), period
	if r.timer.Pending() {
		r.timer.Set(r.due)
	}
}
