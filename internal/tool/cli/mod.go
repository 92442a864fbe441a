package cli

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"os/signal"
	"syscall"

	"knight/internal/tool/luamod"
)

var modCommand = command{
	name: "mod", operand: "SCRIPT",
	summary: "Run a Lua mod against a server without the game, on your LuaJIT.",
	setup: func(flags *flag.FlagSet, _ *program) action {
		s := luamod.Session{Input: os.Stdin}
		flags.StringVar(&s.Server, "server", "127.0.0.1:7777", "the server's `HOST:PORT`")
		flags.StringVar(&s.Bot.Name, "name", "Modder", "the player's `NAME`")
		flags.StringVar(&s.Bot.Password, "password", "", "the server's `PASSWORD`")
		flags.StringVar(&s.Bot.Codepage, "codepage", "windows-1252", "the code `PAGE` of the player's Windows")
		flags.BoolVar(&s.Bot.DL, "dl", false, "join as 0.3.DL")
		flags.BoolVar(&s.Spawn, "spawn", false, "spawn with the first class")
		flags.StringVar(&s.Setup, "setup", "", "a Lua `FILE` that runs first, to define the game's functions that the stand-in lacks")
		limit := flags.Duration("for", 0, "leave after this `TIME` (default at Ctrl+C)")
		return func(script string, out io.Writer) error {
			s.Script, s.Output = script, out
			ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			if *limit > 0 {
				ctx, stop = context.WithTimeout(ctx, *limit)
				defer stop()
			}
			err := s.Play(ctx)
			if errors.Is(err, luamod.ErrScriptFailed) {
				return errReported
			}
			return err
		}
	},
}
