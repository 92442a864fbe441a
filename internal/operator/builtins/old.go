package builtins

import (
	"errors"

	"knight/internal/operator/console"
)

// explainOldCommands registers the commands of SA-MP's console that Knight lacks. Each says
// what to do instead.
func explainOldCommands(c *console.Console, show func(console.Caller, string)) {
	for _, old := range []struct {
		names  []string
		advice string
	}{
		{[]string{"changemode"}, "the gamemode is set by server.gamemode; gmx restarts it"},
		{[]string{"exec"}, "Knight reads no command files; pipe one to its input, or call SendRconCommand"},
		{[]string{"reloadlog"}, "log.file is opened again by itself when it has been moved or deleted"},
	} {
		for _, name := range old.names {
			c.Register(console.Command{
				Name: name, Args: "...", Help: old.advice + ".", Hidden: true,
				Run: func(console.Caller, string) error { return errors.New(old.advice) },
			})
		}
	}
	for _, name := range []string{"bind", "port", "maxplayers", "version", "stream_distance", "stream_rate", "lagcompmode", "messageslimit"} {
		c.Register(console.Command{Name: name, Args: "...", Help: "Shows this variable.", Hidden: true, Run: func(caller console.Caller, args string) error {
			if args != "" {
				return errors.New("it cannot change while the server runs; see config.toml")
			}
			show(caller, name)
			return nil
		}})
	}
}
