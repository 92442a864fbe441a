package scripting

import (
	"errors"
	"strconv"
	"time"

	"knight/internal/operator/console"
)

const (
	usualProfile   = 10 * time.Second
	longestProfile = 10 * time.Minute
)

func (h *Host) registerCommands() {
	h.registerScriptCommands()
	h.parts.Operator.Console.Register(console.Command{
		Name: "reload",
		Help: "Reloads the gamemode from its files, as a save does.",
		Run: func(caller console.Caller, _ string) error {
			caller.Print("Reloading. The log will say how it went.")
			h.Reload()
			return nil
		},
	})
	h.parts.Operator.Console.Register(console.Command{
		Name: "profile",
		Args: "[SCRIPT] [SECONDS]",
		Help: "Watches the gamemode or a script for 10 seconds, or up to 600, and lists its costliest functions.",
		Run:  h.profile,
	})
}

func (h *Host) profile(caller console.Caller, args string) error {
	if first, rest := console.Cut(args); h.Script(typedName(first)) != nil {
		h, args = h.Script(typedName(first)), rest
	}
	d := usualProfile
	if args != "" {
		seconds, err := strconv.ParseFloat(args, 64)
		if inRange := seconds > 0 && seconds <= longestProfile.Seconds(); err != nil || !inRange {
			return console.ErrUsage
		}
		d = time.Duration(seconds * float64(time.Second))
	}
	if h.script == nil {
		return errors.New("no " + h.noun() + " is running")
	}
	err := h.script.Profile(d, func(lines []string) {
		for _, line := range lines {
			caller.Print(line)
		}
	})
	if err == nil {
		caller.Printf("Profiling for %v.", d)
	}
	return err
}
