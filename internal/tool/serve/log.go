package serve

import (
	"fmt"
	"io"
	"log/slog"
	"time"

	"knight/internal/config"
	"knight/internal/logging"
)

// flushLimit is how long a server that has stopped waits for its log to be read.
const flushLimit = 2 * time.Second

// Log is the log that the settings describe.
type Log struct {
	*slog.Logger
	// Shown reaches the output whatever log.level is.
	Shown *slog.Logger
	// The output and the file each have a spool, so that neither holds up the other.
	Out, fileSpool *logging.Spool
	file           *logging.File
}

// OpenLog logs to out, and to log.file if that is set.
func OpenLog(cfg config.Log, out io.Writer) (*Log, error) {
	l := &Log{Out: logging.NewSpool(out, cfg.Format)}
	l.Logger, l.Shown = cfg.Format.New(l.Out, cfg.Level), cfg.Format.New(l.Out, slog.LevelInfo)
	if cfg.File == "" {
		return l, nil
	}
	file, err := logging.OpenFile(cfg.File, cfg.FileSize, cfg.FilesKept)
	if err != nil {
		l.Close()
		return nil, fmt.Errorf("log.file: %w", err)
	}
	file.Failed = func(err error) { l.Shown.Error("cannot write or rotate log.file", "error", err) }
	l.file, l.fileSpool = file, logging.NewSpool(file, cfg.Format)
	l.Logger = slog.New(slog.NewMultiHandler(l.Handler(), cfg.Format.New(l.fileSpool, cfg.Level).Handler()))
	return l, nil
}

// Close writes the entries that are waiting.
func (l *Log) Close() {
	if l.file != nil {
		finished := l.fileSpool.Close(flushLimit)
		if finished {
			_ = l.file.Close() // each write has reported its own failure
		}
	}
	l.Out.Close(flushLimit)
}
