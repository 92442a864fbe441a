package simulation

// Invariants: no entity doubles, leaks or vanishes, and each task runs exactly once, on time, with the newest code.

import (
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"knight/internal/dev/harness"
)

// deployed is what the test knows of one script, from the notes of testdata/deploy.js.
type deployed struct {
	// script is nil for the gamemode, and for a script that is unloaded.
	script *harness.Script
	// running says that the latest load worked, and its version has not begun to stop.
	running, unloading bool
	version            int
	owned              map[int]bool
	jobs               map[int]job
}

type job struct {
	due time.Time
	// session is that of the job's player, or 0.
	session int
}

// forget is for a restart or an unload, after which nothing of the script may be left.
func (s *deployed) forget() { *s = deployed{owned: map[int]bool{}, jobs: map[int]job{}} }

// things returns the numbers of those that the script should have, in order.
func (s *deployed) things() []int {
	if !s.running {
		return nil
	}
	return append(slices.Sorted(maps.Keys(s.owned)), 8+s.version%2)
}

func (d *deploys) hear(r *slog.Record) bool {
	if d.Harness != nil {
		r.Time = d.Net.Now()
	}
	switch line, isNote := strings.CutPrefix(r.Message, "note "); {
	case isNote:
		words := strings.Fields(line)
		var n [4]int
		for i, word := range words[1:] {
			n[i], _ = strconv.Atoi(word)
		}
		d.tally[words[0]]++
		d.noted(words[0], d.scripts[n[0]], n[1:])
		return *verbose
	case r.Level >= slog.LevelError && !strings.Contains(text(r), "on purpose"):
		d.failf("the server logged %s", text(r))
	case r.Message == "restarting the gamemode":
		d.tally["restarts"]++
		d.scripts[0].forget()
		clear(d.loggedIn)
	}
	return true
}

func (d *deploys) noted(kind string, s *deployed, n []int) {
	switch kind {
	case "loaded":
		s.running, s.version = true, n[0]
	case "failed", "stopping":
		s.running = false
	case "bought":
		s.owned[n[0]] = true
	case "sold":
		delete(s.owned, n[0])
	case "added":
		s.jobs[n[0]] = job{d.Net.Now().Add(time.Duration(n[1]) * time.Millisecond), n[2]}
	case "cancelled":
		if _, pending := s.jobs[n[0]]; pending != (n[1] == 1) {
			d.failf("cancelling task %d gave the wrong answer, %d", n[0], n[1])
		}
		delete(s.jobs, n[0])
	case "ran":
		switch j, pending := s.jobs[n[0]]; {
		case !pending:
			d.failf("task %d ran, but was not pending", n[0])
		case d.Net.Now().Before(j.due):
			d.failf("task %d ran early", n[0])
		case !s.running || n[1] != s.version:
			d.failf("task %d ran the old version %d", n[0], n[1])
		}
		delete(s.jobs, n[0])
	case "beat":
		if n[0] != 1 {
			d.failf("a repeating task has %d runs", n[0])
		}
	case "login":
		if d.loggedIn[n[0]] {
			d.failf("session %d logged in twice", n[0])
		}
		d.loggedIn[n[0]] = true
	}
}

func (d *deploys) endSession(session int) {
	for _, s := range d.scripts {
		maps.DeleteFunc(s.jobs, func(_ int, j job) bool { return j.session == session })
	}
}

// check compares the world with the notes. The game must have been running for a moment.
func (d *deploys) check() {
	var things [len(d.scripts)][]int
	for v := range d.World.Vehicles.All() {
		model := v.Spawn.Model - 400
		things[model/10] = append(things[model/10], model%10)
	}
	for i, s := range d.scripts {
		// A script that is off keeps only a part of its entities, and its tasks wait.
		if s.unloading || s.script != nil && !s.running {
			continue
		}
		slices.Sort(things[i])
		if !slices.Equal(things[i], s.things()) {
			d.failf("script %d has the vehicles %v, not %v", i, things[i], s.things())
		}
		for _, serial := range slices.Sorted(maps.Keys(s.jobs)) {
			if d.Net.Now().After(s.jobs[serial].due.Add(time.Millisecond)) {
				d.failf("task %d of script %d did not run", serial, i)
			}
		}
	}
	d.tally["checks"]++
}

// checkPlayers is for the end of the calm.
func (d *deploys) checkPlayers() {
	var want []int
	for i, s := range d.scripts {
		for _, thing := range s.things() {
			want = append(want, 1000+10*i+thing)
		}
		if s.running {
			want = append(want, 2000+i)
		}
	}
	slices.Sort(want)
	for _, b := range d.bots {
		var seen []int
		for _, o := range b.View().Objects {
			seen = append(seen, o.Model)
		}
		slices.Sort(seen)
		if !slices.Equal(seen, want) {
			d.failf("player %d sees the objects %v, not %v", b.ID(), seen, want)
		}
	}
	for p := range d.World.Players.All() {
		if !d.loggedIn[int(p.Session)] {
			d.failf("player %d could not log in", p.ID)
		}
	}
}
