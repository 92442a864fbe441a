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

// ConsoleCommandOptions say how a console command is listed and logged.
//
//knight:options server
type ConsoleCommandOptions struct {
	// Aliases are further names.
	Aliases commands.Aliases
	// Description is shown by `help`.
	Description string
	// Secret keeps the arguments out of the log.
	Secret bool
}

// ConsoleCaller is whoever gave a console command.
//
//knight:class server
type ConsoleCaller struct {
	bind.Instance
	caller console.Caller
}

// Name is what the log calls him, such as `the terminal`.
//
//knight:get
func (c *ConsoleCaller) Name() string { return c.caller.Name }

// Print answers him, with its arguments spelt out as `Log` does it.
//
//knight:method
func (c *ConsoleCaller) Print(s *vm.Script, values ...goja.Value) {
	c.caller.Printf("%s\n", inspect.Line(s.Realm, values))
}

// ConsoleCommand declares a command for the console and RCON, which `help` lists
// and the Tab key completes. `spec` is that of `Command`. A name that is taken throws.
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
		given, complaint, ok := signature.Parse(line, w.Players)
		if !ok {
			caller.Printf("%s", complaint)
			return console.ErrUsage
		}
		args := s.Runtime.NewObject()
		for _, arg := range given {
			if text, isText := arg.Value.(string); isText && options.Secret {
				w.Secrets.KeepTyped(text)
			}
			vm.Define(args, arg.Name, s.Runtime.ToValue(arg.Value))
		}
		if _, ok := s.Call(vm.During("the console command "+name), handler, ValueConsoleCaller(s, &ConsoleCaller{caller: caller}), args); !ok {
			return errors.New("the gamemode failed; the log says why")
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
