package admin

import (
	"fmt"
	"net/http"
	"strconv"
	"time"

	"knight/internal/admin/inspector"
	"knight/internal/machine/timer"
)

// The page fetches packets in short requests. A browser has six connections to a
// server for all its tabs, so six streams would leave none for anything else.

const (
	maxViewers = 16
	takeEvery  = 200 * time.Millisecond
	// watchLife is how long a page's watch is kept while nobody asks for it.
	watchLife = 10 * time.Second
)

// pageWatch belongs to the loop.
type pageWatch struct {
	*inspector.Watch
	idle *timer.Timer
}

type batch struct {
	Packets []inspector.Event `json:"packets"`
	// Skipped packets came after those.
	Skipped int `json:"skipped"`
}

// watch calls opened on the loop with a new watch. If that fails, it sends the error response.
func (s *Server) watch(w http.ResponseWriter, r *http.Request, lateErrors bool, opened func(*inspector.Watch)) bool {
	filter, err := parseFilter(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return false
	}
	filter.LateErrors = lateErrors
	var full error
	err = s.loop.run(r.Context(), func() {
		if s.inspector.Watches() >= maxViewers {
			full = fmt.Errorf("%d inspectors are open already; pause or close one", maxViewers)
		} else {
			opened(s.inspector.Watch(filter))
		}
	})
	return available(w, err) && available(w, full)
}

func (s *Server) openWatch(w http.ResponseWriter, r *http.Request) {
	var id string
	ok := s.watch(w, r, true, func(watch *inspector.Watch) {
		s.lastWatch++
		id = strconv.Itoa(s.lastWatch)
		s.watches[id] = &pageWatch{Watch: watch}
		s.keepWatch(id)
	})
	if ok {
		writeJSON(w, id)
	}
}

func (s *Server) keepWatch(id string) {
	s.watches[id].idle.Stop()
	s.watches[id].idle = s.world.Background.Deadline(watchLife, func() { s.endWatch(id) })
}

func (s *Server) endWatch(id string) {
	if watch := s.watches[id]; watch != nil {
		watch.idle.Stop()
		s.inspector.Leave(watch.Watch)
		delete(s.watches, id)
	}
}

// readWatch waits on the server, because a browser slows the timers of a hidden tab.
func (s *Server) readWatch(w http.ResponseWriter, r *http.Request) {
	select {
	case <-time.After(takeEvery):
	case <-r.Context().Done():
		return
	}
	id, found := r.PathValue("id"), false
	var records []*inspector.Record
	answer := batch{Packets: []inspector.Event{}}
	err := s.loop.run(r.Context(), func() {
		if watch := s.watches[id]; watch != nil {
			found = true
			records, answer.Skipped = watch.Take()
			s.keepWatch(id)
		}
	})
	switch {
	case !available(w, err):
	case !found:
		http.Error(w, "the recording has ended", http.StatusGone)
	default:
		for _, record := range records {
			answer.Packets = append(answer.Packets, record.Event())
		}
		writeJSON(w, answer)
	}
}

func (s *Server) closeWatch(w http.ResponseWriter, r *http.Request) {
	id := r.PathValue("id")
	if available(w, s.loop.run(r.Context(), func() { s.endWatch(id) })) {
		w.WriteHeader(http.StatusNoContent)
	}
}
