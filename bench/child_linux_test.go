package bench

import (
	"bufio"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"knight/bench/internal/knightd"
	"knight/internal/dev/harness"
	"knight/internal/machine/usage"
)

// child is a server in a process of its own, so that its CPU time and memory
// are not mixed with those of its clients.
type child struct {
	b    *testing.B
	pid  int
	addr netip.AddrPort
}

var listening = regexp.MustCompile(`listening.*(127\.0\.0\.1:\d+)`)

// startKnightd builds it, and starts it with a gamemode and no rate limits.
func startKnightd(b *testing.B, path string) child {
	gamemode, err := filepath.Abs(path)
	harness.Must(b, err)
	cmd := exec.Command(buildKnightd(b), "-bind", "127.0.0.1", "-port", "0", "-gamemode", gamemode)
	cmd.Dir = b.TempDir()
	cmd.Env = []string{"KNIGHT_RPC_RATE_LIMIT=0", "KNIGHT_LIMITS_MESSAGES_PER_SECOND=0", "KNIGHT_LIMITS_BYTES_PER_SECOND=0"}
	return start(b, cmd)
}

func buildKnightd(b *testing.B) string {
	program, err := knightd.Program(b.Context(), "", b.TempDir())
	harness.Must(b, err)
	return program
}

func start(b *testing.B, cmd *exec.Cmd) child {
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	harness.Must(b, err)
	harness.Must(b, cmd.Start())
	b.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if match := listening.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return child{b, cmd.Process.Pid, netip.MustParseAddrPort(match[1])}
		}
	}
	b.Fatalf("%s ended before it listened", cmd.Path)
	return child{}
}

func (c child) usage() usage.Usage {
	u, err := usage.Of(c.pid)
	harness.Must(c.b, err)
	return u
}

func (c child) cpu() time.Duration   { return c.usage().CPU }
func (c child) residentMiB() float64 { return c.usage().MiB() }
