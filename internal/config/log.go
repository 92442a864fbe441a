package config

import (
	"log/slog"

	"knight/internal/logging"
)

// Log is the [log] section.
type Log struct {
	Level     slog.Level     `key:"level" default:"info" doc:"The least important lines to print: debug, info, warn or error."`
	Format    logging.Format `key:"format" default:"text" kind:"format" doc:"text is for people, and coloured on a terminal. json is one object a line, for log collectors."`
	File      string         `key:"file" kind:"path" doc:"A file that gets the log too, such as logs/knightd.log. Empty writes none."`
	FileSize  int            `key:"file_size" default:"10MiB" kind:"size" range:"4KiB.." doc:"When the file is this large, it is renamed with .1 at its end, and a new one begins."`
	FilesKept int            `key:"files_kept" default:"5" range:"0..1000" doc:"How many full files are kept beside it. The oldest is deleted."`
}

var formatKind = &kind{"text or json", func(text string) (any, error) {
	if format := logging.Format(word(text)); format == logging.Text || format == logging.JSON {
		return format, nil
	}
	return nil, errMalformed
}}
