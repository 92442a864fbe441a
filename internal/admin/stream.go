package admin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"knight/internal/admin/inspector"
	"knight/rpc"
)

// A quiet stream still gets a write this often, to detect that its viewer has gone.
const quietLimit = 10 * time.Second

// streamRPCs sends what the inspector sees as server-sent events.
func (s *Server) streamRPCs(w http.ResponseWriter, r *http.Request) {
	var watch *inspector.Watch
	if !s.watch(w, r, false, func(opened *inspector.Watch) { watch = opened }) {
		return
	}
	defer s.world.Env.Post(func() { s.inspector.Leave(watch) })

	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	conn, tick := http.NewResponseController(w), time.NewTicker(takeEvery)
	defer tick.Stop()
	var written time.Time
	for {
		var records []*inspector.Record
		var skipped int
		// If the loop is stuck, the events stay queued for a later turn.
		_ = s.loop.run(r.Context(), func() { records, skipped = watch.Take() })
		if !s.gate.StillAdmits(r) {
			return
		}
		if len(records) > 0 || time.Since(written) > quietLimit {
			written = time.Now()
			_ = conn.SetWriteDeadline(written.Add(sendTime)) // if it fails, so does the flush
			writeEvents(w, records, skipped)
			if conn.Flush() != nil {
				return
			}
		}
		select {
		case <-tick.C:
		case <-r.Context().Done():
			return
		}
	}
}

func writeEvents(w http.ResponseWriter, records []*inspector.Record, skipped int) {
	if len(records) == 0 {
		fmt.Fprint(w, ": watching\n\n")
	}
	for _, record := range records {
		writeEvent(w, record.Event())
	}
	if skipped > 0 {
		writeEvent(w, gap{skipped})
	}
}

// gap replaces the events that were skipped because the viewer was too slow.
type gap struct {
	Skipped int `json:"skipped"`
}

func writeEvent(w http.ResponseWriter, event any) {
	data, _ := json.Marshal(event) // it has only text and finite numbers
	fmt.Fprintf(w, "data: %s\n\n", data)
}

func parseFilter(r *http.Request) (f inspector.Filter, err error) {
	filterBy := func(name string) int {
		text := r.FormValue(name)
		if text == "" {
			return inspector.Any
		}
		n, failure := strconv.ParseUint(text, 10, 16)
		if failure != nil {
			err = fmt.Errorf("%s must be a whole number, got %q", name, text)
		}
		return int(n)
	}
	chooseBy := func(name string, choices ...string) string {
		text := r.FormValue(name)
		if text != "" && !slices.Contains(choices, text) {
			err = fmt.Errorf("%s must be %s, got %q", name, strings.Join(choices, " or "), text)
		}
		return text
	}
	directions := map[string]*rpc.Direction{"incoming": new(rpc.Incoming), "outgoing": new(rpc.Outgoing)}
	stock := chooseBy("stock", "true", "rpcs", "false")
	f = inspector.Filter{
		StockRPCs: stock == "true" || stock == "rpcs", Syncs: stock == "true",
		Player: filterBy("player"), ID: filterBy("id"),
		Direction: directions[chooseBy("direction", "incoming", "outgoing")], Problems: chooseBy("problems", "true", "false") == "true",
	}
	return f, err
}
