// Package console is the one registry of commands for those who run a server,
// whether they type at its terminal, over RCON, or call from the gamemode.
package console

import (
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"unicode"

	"knight/internal/event"
	"knight/internal/suggest"
)

// MaxLine is the most bytes that a command may have.
const MaxLine = 1024

// ErrUsage is what a command returns to have its usage shown.
var ErrUsage = errors.New("wrong arguments")

// Caller is whoever gives a command.
type Caller struct {
	// Name is for the log.
	Name string
	// Loading is set for a gamemode's loading code, whose settings belong to the load.
	Loading bool
	// Print takes one line of the answer. It may be called after the command has returned.
	Print func(line string)
}

// Printf adds to the answer, one line at a time.
func (c Caller) Printf(format string, args ...any) {
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		c.Print(strings.TrimSuffix(line, "\n"))
	}
}

// Command is one entry of the registry.
type Command struct {
	// Name and Aliases are in lower case, and match in any.
	Name    string
	Aliases []string
	// Args shows what follows the name, such as "PLAYER [REASON]". A command
	// without it takes nothing.
	Args string
	Help string
	// Secret keeps the arguments out of the log.
	Secret bool
	// Run gets the rest of the line, trimmed. Its error is shown to the caller.
	Run func(caller Caller, args string) error
}

func (c *Command) usage() string { return strings.TrimSpace(c.Name + " " + c.Args) }

// Console runs commands.
type Console struct {
	// Unknown is offered each line that names no command, until a listener takes it.
	Unknown event.List[func(line string) bool]

	log      *slog.Logger
	commands map[string]*Command // by name and alias
}

// New returns a console that knows only help.
func New(log *slog.Logger) *Console {
	c := &Console{log: log, commands: map[string]*Command{}}
	c.Register(Command{Name: "help", Aliases: []string{"cmdlist"}, Args: "[COMMAND]", Help: "Lists the commands, or explains one.", Run: c.help})
	return c
}

// Register adds a command, whose names must be free.
func (c *Console) Register(command Command) {
	for _, name := range append([]string{command.Name}, command.Aliases...) {
		if c.commands[name] != nil {
			panic("two console commands are named " + name)
		}
		c.commands[name] = &command
	}
}

// Cut splits off the first word of a line.
func Cut(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
		return line[:i], strings.TrimSpace(line[i:])
	}
	return line, ""
}

// Run logs a line and carries it out. It reports whether that worked; if not,
// the caller has been told why.
func (c *Console) Run(caller Caller, line string) bool {
	if len(line) > MaxLine {
		caller.Printf("A command may have %d bytes at most.", MaxLine)
		return false
	}
	line = strings.TrimSpace(line)
	// A gamemode may pass on a player's text, which must not begin a line of the answer.
	if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) {
		caller.Print("A command is one line, without control characters.")
		return false
	}
	name, args := Cut(line)
	if name == "" {
		return false
	}
	command := c.commands[strings.ToLower(name)]
	// What follows an unknown word may be a password too, after a slip of the
	// finger or as in "password=secret".
	if i := strings.IndexAny(name, `=:"'`); i >= 0 {
		name = name[:i+1]
	}
	logged := line
	if name != line && (command == nil || command.Secret) {
		logged = name + " ..."
	}
	c.log.Info("console command", "by", caller.Name, "command", logged)
	if command == nil {
		return c.offer(caller, name, line)
	}
	err := ErrUsage
	if args == "" || command.Args != "" {
		err = command.Run(caller, args)
	}
	if errors.Is(err, ErrUsage) {
		caller.Printf("Usage: %s", command.usage())
	} else if err != nil {
		caller.Printf("%s: %v", command.Name, err)
	}
	return err == nil
}

func (c *Console) offer(caller Caller, name, line string) bool {
	for takes := range c.Unknown.All() {
		if takes(line) {
			return true
		}
	}
	if nearest, near := suggest.Nearest(name, slices.Sorted(maps.Keys(c.commands))); near {
		caller.Printf("Unknown command %q. Did you mean %s?", name, nearest)
	} else {
		caller.Printf("Unknown command %q. Type help for a list.", name)
	}
	return false
}

// Commands returns every command, by name.
func (c *Console) Commands() []Command {
	var all []Command
	for _, name := range slices.Sorted(maps.Keys(c.commands)) {
		if command := c.commands[name]; command.Name == name {
			all = append(all, *command)
		}
	}
	return all
}

func (c *Console) help(caller Caller, name string) error {
	commands := c.Commands()
	if name != "" {
		command := c.commands[strings.ToLower(name)]
		if command == nil {
			return fmt.Errorf("there is no command %q", name)
		}
		commands = []Command{*command}
	}
	for _, command := range commands {
		caller.Printf("%-26s %s", command.usage(), command.Help)
	}
	return nil
}
