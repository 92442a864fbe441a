package bench

import (
	"net/netip"
	"path/filepath"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/machine/usage"
)

// child is a server in a process of its own, so that its CPU time and memory
// are not mixed with those of its clients.
type child struct {
	b    *testing.B
	pid  int
	addr netip.AddrPort
}

// startKnightd runs a gamemode in an empty folder, with no rate limits.
func startKnightd(b *testing.B, path string) child {
	gamemode, err := filepath.Abs(path)
	harness.Must(b, err)
	return start(b, b.TempDir(), gamemode, "KNIGHT_RPC_RATE_LIMIT=0", "KNIGHT_LIMITS_MESSAGES_PER_SECOND=0", "KNIGHT_LIMITS_BYTES_PER_SECOND=0")
}

func start(b *testing.B, dir, gamemode string, settings ...string) child {
	cmd := knightd.ServerCommand(knightd.Path(b, "knightd"), dir, "-gamemode", gamemode)
	cmd.Env = append(cmd.Env, settings...)
	server := knightd.Exec(b, cmd)
	addr, err := server.Listening()
	harness.Must(b, err)
	return child{b, server.PID(), addr}
}

func (c child) usage() usage.Usage {
	u, err := usage.Of(c.pid)
	harness.Must(c.b, err)
	return u
}

func (c child) cpu() time.Duration   { return c.usage().CPU }
func (c child) residentMiB() float64 { return c.usage().MiB() }
