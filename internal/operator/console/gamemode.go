package console

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"unicode"
)

// serverPrefix selects the built-in command when the gamemode has declared the same name.
const serverPrefix = "knight:"

// reservedNames are the commands that a gamemode cannot replace. The list never grows, so a
// gamemode keeps its command when a later Knight adds one of that name.
var reservedNames = []string{
	"ban", "banip", "cmdlist", "echo", "exit", "gamemodetext", "gmx", "gravity", "help", "hostname",
	"kick", "language", "mapname", "password", "players", "profile", "rcon_password", "reload",
	"reloadbans", "say", "unbanip", "varlist", "weather", "weburl", "worldtime",
}

func reserved(name string) bool { return slices.Contains(reservedNames, name) }

// Declared is a command of the gamemode's, and the handle of its registration.
type Declared struct {
	Command
	source   string
	console  *Console
	disabled bool
}

// Declare adds a command of the gamemode's. source is the place that asks for it.
func (c *Console) Declare(command Command, source string) (*Declared, error) {
	names := command.names()
	for i, name := range names {
		name = strings.ToLower(name)
		switch other := c.declared[name]; {
		case name == "" || strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }):
			return nil, fmt.Errorf("%.60q is not one word that can be typed", name)
		case reserved(name) || name == "login" || strings.HasPrefix(name, serverPrefix):
			return nil, fmt.Errorf("the console command %s is the server's own", name)
		case slices.Contains(names[:i], name):
			return nil, fmt.Errorf("the console command %s has the name %s twice", names[0], name)
		case other != nil:
			return nil, fmt.Errorf("the console command %s is declared at %s already", name, other.source)
		}
		names[i] = name
	}
	command.Name, command.Aliases = names[0], names[1:]
	d := &Declared{Command: command, source: source, console: c}
	for _, name := range names {
		c.declared[name] = d
	}
	return d, nil
}

// Remove frees the command's names, and reports whether it was still declared.
func (d *Declared) Remove() bool {
	if d.console == nil {
		return false
	}
	for _, name := range d.names() {
		delete(d.console.declared, name)
	}
	d.console = nil
	return true
}

// Enabled reports whether the command can be used. It is false for nil.
func (d *Declared) Enabled() bool { return d != nil && d.console != nil && !d.disabled }

// SetEnabled turns the command off or on. While it is off, it keeps its names.
func (d *Declared) SetEnabled(on bool) { d.disabled = !on }

// offer passes a line to the listeners of Unknown, and reports whether one took it. The line
// is logged only then, when its first word is known to be a command. shadowed is the built-in
// command of that name, if any.
func (c *Console) offer(caller Caller, line string, shadowed *Command) bool {
	for listener := range c.Unknown.All() {
		taken := listener(line)
		if !taken {
			continue
		}
		// The rest may be a password, also in "key=secret".
		if i := strings.IndexFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`=:"'`, r) }); i >= 0 {
			line = line[:i] + " ..."
		}
		var note slog.Attr
		if shadowed != nil && !shadowed.Hidden {
			note = slog.String("note", "OnRconCommand took it; "+serverPrefix+shadowed.Name+" runs the server's own")
		}
		c.log.Info("console command", "by", caller.Name, "command", line, note)
		return true
	}
	return false
}
