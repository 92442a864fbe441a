package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"knight/internal/config"
	"knight/internal/text/suggest"
)

// command is one thing that knightd does.
type command struct {
	name, summary string
	// operand names its one argument, if it takes any: DIR, or [PATH] for one
	// that may be left out.
	operand string
	// setup defines its flags, and returns what to run once they are parsed.
	setup func(*flag.FlagSet, *program) action
}

type action func(operand string, out io.Writer) error

func (c command) run(p *program, args []string, out io.Writer) error {
	flags := flag.NewFlagSet(strings.TrimSpace("knightd "+c.name), flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.setup(flags, p)
	operand, err := c.parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		c.help(flags, out)
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w\nusage: %s; -h tells more", err, c.usage(flags))
	}
	return act(operand, out)
}

// parse takes flags on either side of the operand.
func (c command) parse(flags *flag.FlagSet, args []string) (operand string, err error) {
	err = flags.Parse(args)
	if err == nil && c.operand != "" && flags.NArg() > 0 {
		operand = flags.Arg(0)
		err = flags.Parse(flags.Args()[1:])
	}
	switch {
	case err != nil:
		return "", withHint(err, flags)
	case flags.NArg() > 0 && c.name == "":
		return "", fmt.Errorf("unexpected argument %q; a command comes before its flags, and a gamemode after -gamemode", flags.Arg(0))
	case flags.NArg() > 0:
		return "", fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case operand == "" && c.operand != "" && !strings.HasPrefix(c.operand, "["):
		return "", fmt.Errorf("%s is missing", c.operand)
	}
	return operand, nil
}

func withHint(err error, flags *flag.FlagSet) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !unknown {
		return err
	}
	var known []string
	flags.VisitAll(func(f *flag.Flag) { known = append(known, "-"+f.Name) })
	return fmt.Errorf("there is no flag %s%s", name, suggest.Hint(name, known))
}

func (c command) usage(flags *flag.FlagSet) string {
	return strings.TrimSpace(flags.Name() + " [flags] " + c.operand)
}

func (c command) help(flags *flag.FlagSet, out io.Writer) {
	fmt.Fprintf(out, "Usage: %s\n\n%s\n\nFlags:\n", c.usage(flags), c.summary)
	flags.SetOutput(out)
	flags.PrintDefaults()
	if c.name == "" {
		overview(out)
	}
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
