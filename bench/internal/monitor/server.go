// Package monitor starts a knightd for a long measurement, and reads its gauges.
package monitor

import (
	"crypto/rand"
	"net"
	"net/netip"
	"path/filepath"

	"knight/internal/dev/knightd"
)

// Server is a running knightd, with its admin server.
type Server struct {
	*knightd.Process
	Addr netip.AddrPort

	admin, token string
}

// Start runs the main.js of dir on a free port of bind. An empty program means
// the knightd of this checkout. settings are KNIGHT_ variables; all else is default.
func Start(program, dir string, bind netip.Addr, settings ...string) (s *Server, err error) {
	if program == "" {
		program, err = knightd.Program("knightd")
	} else {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return nil, err
	}
	free, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s = &Server{admin: free.Addr().String(), token: rand.Text()}
	if err := free.Close(); err != nil {
		return nil, err
	}
	cmd := knightd.ServerCommand(program, dir, "-bind", bind.String(), "-gamemode", "main.js")
	cmd.Env = append(append(cmd.Env, "KNIGHT_ADMIN_LISTEN="+s.admin, "KNIGHT_ADMIN_TOKEN="+s.token), settings...)
	s.Process, err = knightd.Start(cmd)
	if err != nil {
		return nil, err
	}
	s.Addr, err = s.Listening()
	if err != nil {
		s.Kill()
		return nil, err
	}
	return s, nil
}
