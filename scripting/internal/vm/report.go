package vm

import (
	"fmt"
	"log/slog"
	"time"

	"knight/internal/logging"
	"knight/internal/machine/timer"
	"knight/internal/world"
)

// A player can make a faulty handler throw with every message that they send, so the log
// shows a fault once, and then how often it came back.
const (
	repeatWindow = 5 * time.Second
	// maxDistinct faults are shown per window.
	maxDistinct = 32
)

type reporter struct {
	world  *world.World
	logger *slog.Logger
	recent []*repeat
	unseen int
	timer  *timer.Timer
}

type repeat struct {
	fault  *Fault
	origin Origin
	count  int
}

func newReporter(w *world.World, log *slog.Logger) reporter { return reporter{world: w, logger: log} }

func (s *Script) report(origin Origin, fault *Fault) { s.reporter.add(origin, fault) }

// Warn logs advice about the line that is running.
func (s *Script) Warn(message string) {
	s.report(s.origin, &Fault{Position: s.Here().Position(), Message: message, warning: true})
}

func (r *reporter) add(origin Origin, fault *Fault) {
	if !fault.warning {
		r.world.Meters.ScriptErrors++
		if origin.ErrorTrace != nil {
			origin.ErrorTrace.Failed(fault.Error())
		}
	}
	if !r.timer.Pending() {
		r.timer = r.world.Background.After(repeatWindow, r.endWindow)
	}
	for _, seen := range r.recent {
		if seen.fault.Position == fault.Position && seen.fault.Message == fault.Message && seen.origin.RPC == origin.RPC {
			seen.origin = origin
			seen.count++
			return
		}
	}
	if len(r.recent) == maxDistinct {
		r.unseen++
		return
	}
	r.recent = append(r.recent, &repeat{fault: fault, origin: origin})
	r.log(fault, origin, logging.Detail(fault.Trace))
}

// endWindow logs the counts of repeats. A fault that keeps coming stays known, and is not shown
// in full again.
func (r *reporter) endWindow() {
	var lasting []*repeat
	for _, seen := range r.recent {
		if seen.count > 0 {
			r.log(seen.fault, seen.origin, slog.Int("repeated", seen.count))
			seen.count = 0
			lasting = append(lasting, seen)
		}
	}
	if r.unseen > 0 {
		r.logger.Error(fmt.Sprintf("%d more script errors were left out", r.unseen))
	}
	r.recent, r.unseen = lasting[:min(len(lasting), maxDistinct/2)], 0
	if len(r.recent) > 0 {
		r.timer = r.world.Background.After(repeatWindow, r.endWindow)
	}
}

// flush logs the counts for the last time.
func (r *reporter) flush() {
	r.timer.Stop()
	r.endWindow()
	r.timer.Stop()
}

func (r *reporter) log(fault *Fault, origin Origin, last slog.Attr) {
	attrs := []slog.Attr{slog.String("in", origin.Event)}
	if p := origin.Player; p != (Who{}) {
		attrs = append(attrs, slog.Int("player", p.id), slog.String("name", p.name))
	}
	if origin.Packet {
		attrs = append(attrs, slog.Int("packet", int(origin.RPC)))
	} else if origin.RPC != 0 {
		attrs = append(attrs, slog.Int("rpc", int(origin.RPC)))
	}
	level := slog.LevelError
	if fault.warning {
		level = slog.LevelWarn
	}
	r.logger.LogAttrs(logging.FromScript(), level, fault.Error(), append(attrs, last)...)
}
