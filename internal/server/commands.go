package server

import (
	"knight/internal/operator/console"
	"knight/internal/service/storage"
)

// registerCommands adds the console commands that act on the whole server.
// Exit, if set, is called once the exit command has stopped it.
func (s *Server) registerCommands(exit func()) {
	s.Operator.Console.Register(console.Command{
		Name: "gmx", Help: "Restarts the gamemode with an empty world. Players stay connected.",
		Run: func(console.Caller, string) error {
			s.Host.Restart()
			return nil
		},
	})
	s.Operator.Console.Register(console.Command{
		Name: "exit", Help: "Stops the server.",
		Run: func(console.Caller, string) error {
			// Later, because a handler of the gamemode may be running.
			s.World.Background.After(0, func() { s.Stop(exit) })
			return nil
		},
	})
}

// backupCommand takes no path, because admins in the game can give it.
func backupCommand(db *storage.Storage) console.Command {
	return console.Command{
		Name: "backup",
		Help: "Copies the SQLite database into the data folder's backups, while the game goes on.",
		Run: func(caller console.Caller, _ string) error {
			if err := db.CheckBackup(); err != nil {
				return err
			}
			finish := caller.Later()
			db.StartBackup(func(path string, err error) {
				defer finish(err == nil)
				if err != nil {
					caller.Printf("The backup failed: %v", err)
				} else {
					caller.Printf("The backup is in %s.", path)
				}
			})
			return nil
		},
	}
}
