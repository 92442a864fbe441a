// Command knightd is a SA-MP server that runs JavaScript gamemodes.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"knight/internal/config"
)

// errReported is a failure that has been explained already.
var errReported = errors.New("reported")

func main() {
	err := run(os.Args[1:])
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "knightd:", err)
	}
	os.Exit(1)
}

func run(args []string) error {
	flags := flag.NewFlagSet("knightd", flag.ContinueOnError)
	sources := settingFlags(flags)
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return err
	} else if err != nil {
		return errReported
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; to run a gamemode, use -gamemode PATH", flags.Arg(0))
	}
	cfg, err := config.Load(*sources)
	if err != nil {
		return err
	}
	return serve(cfg)
}

// settingFlags defines the flags that stand for settings.
func settingFlags(flags *flag.FlagSet) *config.Sources {
	sources := &config.Sources{Env: os.Environ(), Flags: map[string]string{}}
	flags.StringVar(&sources.File, "config", "", "the settings `FILE` (default ./config.toml, if there is one)")
	for _, f := range []struct{ name, key, usage string }{
		{"gamemode", "server.gamemode", "the `PATH` of a script, or of a folder with main.js or main.ts"},
		{"bind", "server.bind", "the IPv4 `ADDRESS` to listen on"},
		{"port", "server.port", "the UDP `PORT` to listen on; 0 picks a free one"},
		{"data", "server.data_dir", "the `FOLDER` for what the server stores"},
	} {
		flags.Func(f.name, f.usage, func(value string) error {
			sources.Flags[f.key] = value
			return nil
		})
	}
	return sources
}
