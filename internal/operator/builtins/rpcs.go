package builtins

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"knight/internal/operator/console"
	"knight/rpc"
)

// family is the custom RPCs or the custom packets.
type family struct {
	noun   string
	router *rpc.Router
	check  func(id int) error
}

// Inspect registers the commands that show who handles custom RPCs and packets.
func Inspect(c *console.Console, rpcs, packets *rpc.Router) {
	for _, f := range []family{{"RPC", rpcs, rpc.CheckID}, {"packet", packets, rpc.CheckPacketID}} {
		c.Register(console.Command{
			Name: strings.ToLower(f.noun) + "s", Args: "[ID]", Run: f.list, Complete: console.First(f.inUse),
			Help: "Lists the custom " + f.noun + "s' handlers in their order, their counters, and the free ids.",
		})
	}
}

// used reports whether an id has handlers or has had traffic.
func (f family) used(id int) bool {
	stats := f.router.Stats(id)
	return len(f.router.Handlers(id)) > 0 || stats.Delivered > 0 || stats.Sent > 0 || len(stats.Dropped) > 0
}

func (f family) inUse() (ids []string) {
	for id := range 256 {
		if f.used(id) {
			ids = append(ids, strconv.Itoa(id))
		}
	}
	return ids
}

func (f family) list(caller console.Caller, args string) error {
	if args != "" {
		id, err := strconv.Atoi(args)
		if err != nil {
			return console.ErrUsage
		}
		if err := f.check(id); err != nil && !f.used(id) {
			return err
		}
		f.describe(caller, id)
		return nil
	}
	var free []int
	for id := range 256 {
		if f.used(id) {
			f.describe(caller, id)
		}
		if f.check(id) == nil && len(f.router.Handlers(id)) == 0 && f.router.Stats(id).Sent == 0 {
			free = append(free, id)
		}
	}
	caller.Printf("Free ids: %s", formatRanges(free))
	return nil
}

func (f family) describe(caller console.Caller, id int) {
	stats := f.router.Stats(id)
	var dropped uint64
	var reasons []string
	for _, why := range slices.Sorted(maps.Keys(stats.Dropped)) {
		dropped += stats.Dropped[why]
		reasons = append(reasons, fmt.Sprintf("%v %d", why, stats.Dropped[why]))
	}
	line := fmt.Sprintf("%s %d: delivered %d, sent %d, dropped %d", f.noun, id, stats.Delivered, stats.Sent, dropped)
	if dropped > 0 {
		line += " (" + strings.Join(reasons, ", ") + ")"
	}
	caller.Print(line)
	handlers := f.router.Handlers(id)
	if len(handlers) == 0 {
		caller.Print("  no handler")
	}
	for i, h := range handlers {
		caller.Printf("  %d. %s: %s", i+1, h.Options().Source, strings.Join(describeOptions(h), ", "))
	}
}

func describeOptions(h *rpc.Handler) []string {
	o := h.Options()
	list := []string{"plain"}
	if !h.Plain() {
		list[0] = fmt.Sprintf("priority %d", o.Priority)
	}
	add := func(wanted bool, format string, args ...any) {
		if wanted {
			list = append(list, fmt.Sprintf(format, args...))
		}
	}
	add(true, "%v", o.Direction)
	if f := o.Filter; f != nil {
		add(true, "%v %.32x", f.Match, f.Bytes)
		add(f.Offset != 0, "offset %d", f.Offset)
		if f.Length != nil {
			add(true, "length %d", *f.Length)
		}
	}
	add(true, "max_size %d", o.MaxSize)
	add(o.Direction != rpc.Outgoing, "rate_limit %d", o.RateLimit)
	add(o.ClientMod, "client_mod")
	add(o.Secure, "secure")
	add(!h.Enabled(), "disabled")
	add(true, "ran %d", h.Delivered())
	return list
}

// formatRanges writes ascending numbers as in "186-199, 201".
func formatRanges(ids []int) string {
	var parts []string
	for start := 0; start < len(ids); {
		end := start
		for end+1 < len(ids) && ids[end+1] == ids[end]+1 {
			end++
		}
		part := strconv.Itoa(ids[start])
		if end > start {
			part += "-" + strconv.Itoa(ids[end])
		}
		parts, start = append(parts, part), end+1
	}
	if parts == nil {
		return "none"
	}
	return strings.Join(parts, ", ")
}
