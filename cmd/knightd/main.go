// Command knightd is a SA-MP server that runs JavaScript gamemodes.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"knight/internal/text/suggest"
)

// errReported is a failure that has been explained already.
var errReported = errors.New("reported")

// commands are those beside serving, in the order of the help.
var commands = []command{initCommand, checkCommand, testCommand, genCommand, inspectCommand, keygenCommand, tokenCommand, backupCommand, versionCommand}

func main() {
	err := run(os.Args[1:], os.Stdout)
	if err == nil {
		return
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "knightd:", err)
	}
	os.Exit(1)
}

func run(args []string, out io.Writer) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:min(2, len(args)):min(2, len(args))], "-h")
	}
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return serveCommand.run(args, out)
	}
	names := []string{"help"}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(args[1:], out)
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
