package admin

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"knight/internal/machine/disk"
)

// HandOverToken gives the operator a generated token. It is shown only on a terminal, since
// any other output may be kept as a log. With a nil terminal it goes into a file that only its
// owner can read, until [Server.Close].
func (s *Server) HandOverToken(terminal io.Writer) {
	w := s.world
	if w.Config.Admin.Token != "" {
		return
	}
	if terminal != nil {
		// The token is in the URL's fragment, which browsers never send.
		fmt.Fprintf(terminal, "admin token: %s\nlog in at %s#token=%[1]s\n", s.token, s.URL())
		return
	}
	// Several servers may share a data folder.
	path, err := filepath.Abs(filepath.Join(w.Config.Server.DataDir, fmt.Sprintf("admin-%d.token", s.addr.Port())))
	if err == nil {
		err = writePrivate(path, s.token+"\n")
	}
	if err != nil {
		w.Log.Warn("cannot save the admin token, so nobody can log in; set admin.token", "error", err)
		return
	}
	s.tokenFile = path
	w.Log.Info("the admin token is in a file", "file", path)
}

// writePrivate makes a new file, since an old one may be a link or open to others.
func writePrivate(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := disk.CreatePrivate(path)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
