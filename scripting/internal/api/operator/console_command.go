package operator

import (
	"errors"
	"strings"

	"github.com/dop251/goja"

	"knight/internal/operator/console"
	"knight/internal/world/command"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/api/game/commands"
	"knight/scripting/internal/inspect"
	"knight/scripting/internal/vm"
)

// ConsoleCommandOptions are the options of `ConsoleCommand`.
//
//knight:options server
type ConsoleCommandOptions struct {
	// Aliases are other names for the command.
	Aliases commands.Aliases
	// Description is shown by `help`.
	Description string
	// Secret keeps the arguments out of the log.
	Secret bool
}

// ConsoleCaller is the source of a console command, such as the terminal or an RCON admin.
//
//knight:class server
type ConsoleCaller struct {
	bind.Instance
	caller console.Caller
}

// Name is the caller's name in the log, such as `the terminal`.
//
//knight:get
func (c *ConsoleCaller) Name() string { return c.caller.Name }

// Print sends a line to the caller. It formats its arguments as `Log` does.
//
//knight:method
func (c *ConsoleCaller) Print(s *vm.Script, values ...goja.Value) {
	c.caller.Printf("%s\n", inspect.Line(s.Realm, values))
}

// ConsoleCommand declares a command for the console and RCON. `help` lists it, and the
// Tab key completes it. `spec` is the same as for `Command`. It throws if the name is
// already taken.
//
//	ConsoleCommand("heal", { who: "player" }, (caller, { who }) => {
//		SetPlayerHealth(who, 100);
//		caller.print("Healed", GetPlayerName(who));
//	}, { description: "Heals a player." });
//
//knight:func server
//knight:ts generic <const S extends CommandSpec>
//knight:ts spec S
//knight:ts handler (caller: ConsoleCaller, args: CommandArgs<S>) => unknown
func ConsoleCommand(s *vm.Script, name string, spec commands.Spec, handler vm.Func, options ConsoleCommandOptions) (*bind.Handle, error) {
	w, signature := s.World, command.Signature(spec)
	if err := signature.Check(); err != nil {
		return nil, err
	}
	run := func(caller console.Caller, line string) error {
		given, problem, ok := signature.Parse(line, w.Players)
		if !ok {
			caller.Printf("%s", problem)
			return console.ErrUsage
		}
		args := s.Runtime.NewObject()
		for _, arg := range given {
			if text, isText := arg.Value.(string); isText && options.Secret {
				w.Secrets.KeepTyped(text)
			}
			vm.Define(args, arg.Name, s.Runtime.ToValue(arg.Value))
		}
		_, ok = s.Call(vm.During("the console command "+name), handler, ValueConsoleCaller(s, &ConsoleCaller{caller: caller}), args)
		if !ok {
			return errors.New(s.Slot.Title() + " failed; the log says why")
		}
		return nil
	}
	declared, err := s.Operator.Console.Declare(console.Command{
		Name: name, Aliases: options.Aliases, Args: signature.Usage(), Secret: options.Secret, Run: run,
		Help:     strings.Join(strings.Fields(options.Description), " "),
		Complete: func(before []string) []string { return signature.Choices(len(before), w.Players) },
	}, handler.Source.String())
	if err != nil {
		return nil, err
	}
	return bind.Register(s, declared), nil
}
