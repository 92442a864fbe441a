// Package cli is the command line of knightd: its subcommands and their flags.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"knight/addon"
	"knight/internal/server"
	"knight/internal/text/suggest"
)

// errReported is a failure that has been explained already.
var errReported = errors.New("reported")

// commands are the subcommands, in the order of the help.
var commands = []command{initCommand, checkCommand, testCommand, genCommand, modCommand, inspectCommand, keygenCommand, tokenCommand, backupCommand, versionCommand}

// Program is what differs between builds of knightd.
type Program struct {
	Version string
	Addons  addon.Set
}

// program is a Program whose additions have been checked.
type program struct {
	Program
	addons server.Addons
}

// Main runs a command line, and returns the exit status.
func Main(p Program, args []string) int {
	err := p.run(args, os.Stdout)
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "knightd:", err)
	}
	return 1
}

func (p Program) run(args []string, out io.Writer) error {
	addons, err := server.CheckAddons(p.Addons)
	if err != nil {
		return err
	}
	checked := &program{p, addons}
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:min(2, len(args)):min(2, len(args))], "-h")
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return serveCommand.run(checked, args, out)
	}
	names := []string{"help"}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(checked, args[1:], out)
		}
		names = append(names, c.name)
	}
	hint := suggest.Hint(args[0], names)
	if hint == "" {
		hint = "; see knightd help, or run a gamemode with -gamemode PATH"
	}
	return fmt.Errorf("there is no command %q%s", args[0], hint)
}

// overview ends the help of knightd itself.
func overview(out io.Writer) {
	fmt.Fprint(out, "\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(out, "  %-8s %s\n", c.name, c.summary)
	}
	fmt.Fprint(out, "\nknightd help COMMAND tells more.\n")
}
