package bench

import (
	"bufio"
	"fmt"
	"io"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"knight/internal/harness"
)

// child is a server in a process of its own, so that its CPU time and memory
// are not mixed with those of its clients.
type child struct {
	b    *testing.B
	pid  int
	addr netip.AddrPort
}

var listening = regexp.MustCompile(`listening.*(127\.0\.0\.1:\d+)`)

// startServers builds and starts the bare UDP echo, and knightd with the
// default gamemode and no rate limits.
func startServers(b *testing.B) (floor, knightd child) {
	return startServersWith(b, "../gamemodes/default")
}

func startServersWith(b *testing.B, path string) (floor, knightd child) {
	dir := b.TempDir()
	if out, err := exec.Command("go", "build", "-o", dir, "../cmd/knightd", "./internal/udpecho").CombinedOutput(); err != nil {
		b.Fatalf("go build: %v\n%s", err, out)
	}
	gamemode, err := filepath.Abs(path)
	harness.Must(b, err)
	cmd := exec.Command(filepath.Join(dir, "knightd"), "-bind", "127.0.0.1", "-port", "0", "-gamemode", gamemode)
	cmd.Dir = dir
	cmd.Env = []string{"KNIGHT_RPC_RATE_LIMIT=0", "KNIGHT_LIMITS_MESSAGES_PER_SECOND=0", "KNIGHT_LIMITS_BYTES_PER_SECOND=0"}
	return start(b, exec.Command(filepath.Join(dir, "udpecho"))), start(b, cmd)
}

func buildKnightd(b *testing.B) string {
	knightd := filepath.Join(b.TempDir(), "knightd")
	if out, err := exec.Command("go", "build", "-o", knightd, "../cmd/knightd").CombinedOutput(); err != nil {
		b.Fatalf("go build: %v\n%s", err, out)
	}
	return knightd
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

// cpu is the time that all its threads have run, in the kernel too.
func (c child) cpu() time.Duration {
	// This is the clock that clock_getcpuclockid(3) returns.
	clock := int32(^c.pid<<3 | 2)
	var t unix.Timespec
	harness.Must(c.b, unix.ClockGettime(clock, &t))
	return time.Duration(t.Nano())
}

func (c child) residentMiB() float64 {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", c.pid))
	harness.Must(c.b, err)
	var size, resident int
	_, err = fmt.Sscan(string(statm), &size, &resident)
	harness.Must(c.b, err)
	return float64(resident*os.Getpagesize()) / (1 << 20)
}
