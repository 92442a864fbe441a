package cli

import (
	"flag"
	"fmt"
	"io"
	"time"

	"knight/internal/config"
	"knight/internal/service/storage"
)

var backupCommand = command{
	name:    "backup",
	operand: "[FILE]",
	summary: "Copy the SQLite database, even of a running server, to FILE or into the data folder's backups.",
	setup: func(flags *flag.FlagSet, _ *program) action {
		sources := settingFlags(flags)
		return func(to string, out io.Writer) error {
			cfg, err := config.Load(*sources)
			if err != nil {
				return err
			}
			if cfg.Storage.URL != "" {
				return storage.ErrNotSQLite
			}
			if to == "" {
				to = storage.BackupPath(cfg.Server.DataDir, time.Now())
			}
			if err := storage.Backup(cfg.Server.DataDir, to); err != nil {
				return err
			}
			fmt.Fprintf(out, "The backup is in %s.\n", to)
			return nil
		}
	},
}
