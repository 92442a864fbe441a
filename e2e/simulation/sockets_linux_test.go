package simulation

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"knight/client"
	"knight/internal/config"
	"knight/internal/dev/harness"
	"knight/internal/machine/timer"
	"knight/internal/machine/udp"
	"knight/internal/server"
	"knight/rpc"
)

// outerNetwork is set for the test's second process, and names the namespace of the first.
const outerNetwork = "KNIGHT_TEST_OUTER_NETWORK"

// On arrival, since a drop on the way out is an error that the sender sees.
const lossRules = `table inet loss {
	chain input {
		type filter hook input priority 0;
		meta l4proto udp counter numgen random mod 100 < 30 counter drop
	}
}`

// TestRealSockets runs itself again in a new network namespace, where the
// kernel loses 30 % of the datagrams in each direction.
func TestRealSockets(t *testing.T) {
	network, err := os.Readlink("/proc/self/ns/net")
	if err != nil {
		t.Skip("there are no network namespaces: ", err)
	}
	if outer := os.Getenv(outerNetwork); strings.HasPrefix(outer, "net:") && outer != network {
		playOnSockets(t)
		return
	}
	if os.Geteuid() != 0 {
		t.Skip("only root can make a network namespace")
	}
	for _, program := range []string{"nft", "ip"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "true" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip("nftables and iproute2 are not both installed")
		}
	}
	self, err := os.Executable()
	harness.Must(t, err)
	cmd := exec.CommandContext(t.Context(), self, "-test.run=^TestRealSockets$", "-test.v")
	cmd.Env = append(os.Environ(), outerNetwork+"="+network)
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	out, err := cmd.CombinedOutput()
	switch {
	case errors.Is(err, syscall.EPERM):
		t.Skip("making a network namespace is not permitted here")
	case err != nil:
		t.Fatalf("%v\n%s", err, out)
	case bytes.Contains(out, []byte("--- SKIP")):
		t.Skip("this kernel does not take the nftables rules")
	}
	t.Logf("%s", out)
}

func command(t *testing.T, input, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", program, err, out)
	}
	return string(out), err
}

func playOnSockets(t *testing.T) {
	_, err := command(t, "", "ip", "link", "set", "lo", "up")
	harness.Must(t, err)
	if _, err := command(t, lossRules, "nft", "-f", "-"); err != nil {
		t.Skip(err)
	}
	address := serveOnSocket(t)

	// The time only bounds a test that hangs.
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var bots sync.WaitGroup
	for i := range 8 {
		bots.Go(func() {
			if err := echoOnSocket(ctx, address, fmt.Sprint("Bot", i)); err != nil {
				t.Errorf("bot %d: %v", i, err)
			}
		})
	}
	bots.Wait()

	rules, err := command(t, "", "nft", "list", "ruleset")
	harness.Must(t, err)
	var packets []int
	for _, counter := range regexp.MustCompile(`packets (\d+)`).FindAllStringSubmatch(rules, -1) {
		n, _ := strconv.Atoi(counter[1])
		packets = append(packets, n)
	}
	if len(packets) != 2 || packets[1] <= packets[0]/5 {
		t.Fatal("too little was lost:\n", rules)
	}
	t.Logf("the kernel dropped %d of %d packets", packets[1], packets[0])
}

// serveOnSocket runs an echo that is reloaded five times a second.
func serveOnSocket(t *testing.T) (address string) {
	loop, err := udp.Listen(netip.MustParseAddrPort("127.0.0.1:0"))
	harness.Must(t, err)
	loop.UseGSO()
	cfg := config.Default()
	cfg.Server.Gamemode, cfg.Server.DataDir, cfg.Script.Watch, cfg.Script.Timeout = "main.js", t.TempDir(), false, 5*time.Second
	hear := func(r *slog.Record) bool {
		if r.Level >= slog.LevelError {
			t.Error("the server logged ", text(r))
		}
		return false
	}
	s := server.New(loop, server.Options{
		Config: cfg, Log: slog.New(listener{slog.DiscardHandler, hear}), Files: fstest.MapFS{"main.js": {Data: []byte(echoScript)}},
	})
	started, ended := make(chan error, 1), make(chan error, 1)
	loop.Post(func() { s.Start(func(err error) { started <- err }) })
	go func() { ended <- loop.Run(s) }()
	harness.Must(t, <-started)
	var reloads *timer.Timer
	loop.Post(func() { reloads = s.World.Background.Every(200*time.Millisecond, s.Host.Reload) })
	t.Cleanup(func() {
		loop.Post(func() {
			reloads.Stop()
			s.Stop(loop.Stop)
		})
		harness.Must(t, <-ended)
	})
	return loop.Addr().String()
}

// echoOnSocket requires each RPC back, once and in order.
func echoOnSocket(ctx context.Context, address, name string) error {
	bot, err := client.Dial(ctx, address, client.Options{Name: name})
	if err != nil {
		return err
	}
	defer bot.Close()
	var sent [][]byte
	for number := range 100 {
		size := 4 + 7*number // the last quarter are split
		if number == 50 && bot.ID() == 0 {
			size = rpc.MaxPayload
		}
		sent = append(sent, payload(number, size))
		if err := bot.SendRPC(reliableID, sent[number]); err != nil {
			return err
		}
	}
	for number, want := range sent {
		echo, err := bot.NextRPC(ctx, echoID)
		if err != nil {
			return fmt.Errorf("waiting for echo %d: %w", number, err)
		}
		if !bytes.Equal(echo.Payload, want) {
			return fmt.Errorf("echo %d has %d bytes, and is not what was sent", number, len(echo.Payload))
		}
	}
	return nil
}
