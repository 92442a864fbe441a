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

	"knight/internal/logging"
	"knight/internal/machine/event"
	"knight/internal/text/suggest"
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
	// Await is set by a caller who takes the answer in one piece. See [Caller.Later].
	Await func() (finish func(ok bool))
}

// Later tells the caller that the answer ends after the command has returned, for example once
// a file is written. Call finish then, with whether it worked.
func (c Caller) Later() (finish func(ok bool)) {
	if c.Await == nil {
		return func(bool) {}
	}
	return c.Await()
}

// Printf adds to the answer, one line at a time.
func (c Caller) Printf(format string, args ...any) {
	for line := range strings.Lines(fmt.Sprintf(format, args...)) {
		c.Print(strings.TrimSuffix(line, "\n"))
	}
}

// Command is one entry of the registry.
type Command struct {
	// Name and Aliases are in lower case. They can be typed in any case.
	Name    string
	Aliases []string
	// Args shows what follows the name, such as "PLAYER [REASON]". A command
	// without it takes nothing.
	Args string
	Help string
	// Secret keeps the arguments out of the log.
	Secret bool
	// Hidden keeps it out of help and completion.
	Hidden bool
	// Run gets the rest of the line, trimmed. Its error is shown to the caller.
	Run func(caller Caller, args string) error
	// Complete, if set, returns what may follow the arguments that have been typed.
	Complete func(before []string) []string
}

func (c *Command) usage() string { return strings.TrimSpace(c.Name + " " + c.Args) }

func (c *Command) names() []string { return append([]string{c.Name}, c.Aliases...) }

// Console runs commands.
type Console struct {
	// Unknown is offered each line that names neither a reserved command nor one
	// that the gamemode has declared, until a listener takes it.
	Unknown event.List[func(line string) bool]
	// Secrets are the passwords that the log hides. Code that logs answers must hide them too.
	Secrets *logging.Secrets

	log *slog.Logger
	// The server's commands and the gamemode's, by name and alias.
	commands map[string]*Command
	declared map[string]*Declared
}

// New returns a console that knows only help.
func New(log *slog.Logger, secrets *logging.Secrets) *Console {
	c := &Console{Secrets: secrets, log: log, commands: map[string]*Command{}, declared: map[string]*Declared{}}
	c.Register(Command{
		Name: "help", Aliases: []string{"cmdlist"}, Args: "[COMMAND]", Help: "Lists the commands, or explains one.",
		Run: c.help, Complete: First(c.names),
	})
	return c
}

// Register adds a built-in command. Its names must be free.
func (c *Console) Register(command Command) {
	for _, name := range command.names() {
		if c.commands[name] != nil {
			panic("two console commands are named " + name)
		}
		c.commands[name] = &command
	}
}

// find returns the command that a word names, or nil. final is false if the
// listeners to Unknown come first.
func (c *Console) find(word string) (command *Command, final bool) {
	name, qualified := strings.CutPrefix(strings.ToLower(word), serverPrefix)
	if d := c.declared[name]; d != nil && d.Enabled() && !qualified {
		return &d.Command, true
	}
	command = c.commands[name]
	return command, command != nil && (qualified || reserved(name))
}

// names returns each name and alias that help shows, in order.
func (c *Console) names() []string {
	all := slices.AppendSeq(slices.Collect(maps.Keys(c.commands)), maps.Keys(c.declared))
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(name string) bool {
		command, _ := c.find(name)
		return command == nil || command.Hidden
	})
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
	// A gamemode may pass on a player's text. A line break in it could forge a line of the answer.
	if strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }) {
		caller.Print("A command is one line, without control characters.")
		return false
	}
	name, args := Cut(line)
	if name == "" {
		return false
	}
	command, final := c.find(name)
	if !final {
		taken := c.offer(caller, line, command)
		if taken {
			return true
		}
	}
	if command == nil {
		c.refuse(caller, name)
		return false
	}
	if command.Secret && args != "" {
		line = name + " ..."
	}
	c.log.Info("console command", "by", caller.Name, "command", line)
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

// refuse answers an unknown command. It repeats nothing of the line, which may be a password
// typed in the wrong window, because answers reach logs too.
func (c *Console) refuse(caller Caller, name string) {
	c.log.Info("console command", "by", caller.Name, "command", "(unknown)")
	if nearest, near := suggest.Nearest(name, c.names()); near {
		caller.Printf("Unknown command. Did you mean %s?", nearest)
	} else {
		caller.Print("Unknown command. Type help for a list.")
	}
}

// Commands returns every command that help lists, by name.
func (c *Console) Commands() []Command {
	var all []Command
	for _, name := range c.names() {
		if command, _ := c.find(name); command.Name == name {
			all = append(all, *command)
		}
	}
	return all
}

func (c *Console) help(caller Caller, name string) error {
	width := 26
	show := func(command *Command) {
		caller.Print(strings.TrimSpace(fmt.Sprintf("%-*s %s", width, command.usage(), command.Help)))
	}
	if name != "" {
		command, _ := c.find(name)
		if command == nil {
			return fmt.Errorf("there is no command %q", name)
		}
		show(command)
		return nil
	}
	for _, command := range c.commands {
		width = max(width, len(command.usage())+1)
	}
	var ofGamemode []Command
	for _, command := range c.Commands() {
		if c.declared[command.Name].Enabled() {
			ofGamemode = append(ofGamemode, command)
		} else {
			show(&command)
		}
	}
	for i, command := range ofGamemode {
		if i == 0 {
			caller.Print("The commands of the gamemode and its scripts:")
		}
		show(&command)
	}
	return nil
}
