package serve

import (
	"io"
	"log/slog"
	"os"

	"golang.org/x/term"

	"knight/internal/admin"
	"knight/internal/admin/logtail"
	"knight/internal/config"
	"knight/internal/parts"
)

// adminServer is nil while admin.listen is empty, and then does nothing.
type adminServer struct {
	tail   logtail.Tail
	server *admin.Server
}

// newAdmin also returns the log that the server is to use.
func newAdmin(cfg config.Config, log *slog.Logger) (*adminServer, *slog.Logger) {
	if cfg.Admin.Listen == "" {
		return nil, log
	}
	a := &adminServer{}
	return a, a.tail.Tee(log, cfg.Log.Level)
}

// open only warns if it fails, because a second server of one project finds the port taken.
func (a *adminServer) open(p parts.Parts) {
	w := p.World
	if a == nil {
		return
	}
	var err error
	a.server, err = admin.Listen(p, &a.tail)
	if err != nil {
		w.Log.Warn("running without the admin server; choose another admin.listen", "error", err)
		return
	}
	var terminal io.Writer
	// The output of a container's first process is its log, even where docker run -t makes it a terminal.
	if term.IsTerminal(int(os.Stderr.Fd())) && !isFileAt(os.Stderr, "/proc/1/fd/2") {
		terminal = os.Stderr
	}
	a.server.HandOverToken(terminal)
}

func isFileAt(file *os.File, path string) bool {
	open, openErr := file.Stat()
	named, namedErr := os.Stat(path)
	return openErr == nil && namedErr == nil && os.SameFile(open, named)
}

func (a *adminServer) close() {
	if a != nil && a.server != nil {
		a.server.Close()
	}
}
