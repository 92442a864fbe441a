package scripting

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"knight/internal/machine/meter"
	"knight/scripting/internal/vm"
)

// maxListedLines bounds the source lines that a summary names for timers, and for dialogs.
const maxListedLines = 10

// reloadSummary is what a reload knows of itself before the new version loads.
type reloadSummary struct {
	began time.Time
	// cancelled is the work that the old version left, as text, so that the version can be freed.
	cancelled string
}

// summarize describes what the end of old, which may be nil, has cancelled.
func summarize(old *vm.Script, began time.Time) reloadSummary {
	var cancelled []vm.Cancelled
	if old != nil {
		cancelled = old.Cancelled()
	}
	var parts []string
	for _, what := range []string{"timer", "dialog"} {
		counts := map[string]int{}
		for _, c := range cancelled {
			if c.What == what {
				counts[cmp.Or(c.Place.String(), "unknown line")]++
			}
		}
		if len(counts) > 0 {
			parts = append(parts, describeCancelled(what, counts))
		}
	}
	return reloadSummary{began, cmp.Or(strings.Join(parts, " and "), "nothing")}
}

// describeCancelled returns text such as "3 timers (jail.ts:8 x2, main.ts:5)". The most frequent line is first.
func describeCancelled(what string, counts map[string]int) string {
	lines := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b))
	})
	total := 0
	for i, line := range lines {
		total += counts[line]
		if counts[line] > 1 {
			lines[i] = fmt.Sprintf("%s x%d", line, counts[line])
		}
	}
	if len(lines) > maxListedLines {
		lines = append(lines[:maxListedLines], fmt.Sprintf("%d more", len(lines)-maxListedLines))
	}
	if total > 1 {
		what += "s"
	}
	return fmt.Sprintf("%d %s (%s)", total, what, strings.Join(lines, ", "))
}

// logReload logs the one line of a reload that has left a version running, and shows it on the admin page.
func (h *Host) logReload(outcome string, summary reloadSummary) {
	if h.script == nil {
		return
	}
	now, entities := h.world.Env.Now(), h.slot.Entities.LastLoad()
	r := &meter.Reload{
		At: now, Outcome: h.noun() + " " + outcome, File: h.script.Bundle().Entry,
		Kept: entities.Kept, Made: entities.Made, Destroyed: entities.Destroyed, Tasks: h.slot.Tasks.Len(), Cancelled: summary.cancelled,
	}
	h.world.Meters.LastReload = r
	h.slot.Log.Info(r.Outcome, "file", r.File, "took", now.Sub(summary.began).Round(time.Millisecond),
		"kept", r.Kept, "made", r.Made, "destroyed", r.Destroyed, "tasks", r.Tasks, "cancelled", r.Cancelled)
}
