package network

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"knight/client"
	"knight/internal/config"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/machine/udp"
	"knight/internal/server"
)

// TestIndependentToolsQueryTheServer runs gamedig and samp-rcon against a server on loopback.
func TestIndependentToolsQueryTheServer(t *testing.T) {
	t.Parallel()
	modules, err := filepath.Abs("../../.ci/node_modules")
	harness.Must(t, err)
	_, noNode := exec.LookPath("node")
	_, noGamedig := os.Stat(filepath.Join(modules, "gamedig"))
	_, noRcon := os.Stat(filepath.Join(modules, "samp-rcon"))
	if err := errors.Join(noNode, noGamedig, noRcon); err != nil {
		const advice = "this test needs Node.js and the packages that .ci/run tools installs: %v"
		if os.Getenv("CI") == "true" {
			t.Fatalf(advice, err)
		}
		t.Skipf(advice, err)
	}
	const script = "testdata/query-tools.cjs"
	_, err = os.Stat(script) // for the test cache
	harness.Must(t, err)

	addr := queryToolsServer(t, `SetGameModeText("Race"); SetServerRule("round", 3); OnPlayerConnect((id) => { SetPlayerScore(id, -7); });`)
	ctx, cancel := context.WithTimeout(t.Context(), knightd.Timeout)
	defer cancel()
	bot, err := client.Dial(ctx, addr.String(), client.Options{Name: "Ann", Password: "x"})
	harness.Must(t, err)
	defer bot.Close()

	tools := exec.CommandContext(ctx, "node", "--no-deprecation", script, fmt.Sprint(addr.Port()))
	tools.Env, tools.Stderr = append(os.Environ(), "NODE_PATH="+modules), t.Output()
	out, err := tools.Output()
	harness.Must(t, err)
	harness.Equal(t, strings.Split(strings.TrimSpace(string(out)), "\n"),
		"gtasam|Café|true|100|Race|3|San Andreas|Ann:-7",
		"gtasao|Café|true|100|Race|3|San Andreas|Ann:-7",
		"hostname = Café",
		"Invalid RCON password")
}

func queryToolsServer(t *testing.T, script string) netip.AddrPort {
	cfg := config.Default()
	cfg.Server.Name, cfg.Server.Password, cfg.Rcon.Password = "Café", "x", "sesame"
	cfg.Server.Gamemode, cfg.Server.DataDir, cfg.Script.Timeout = "main.js", t.TempDir(), 5*time.Second
	loop, err := udp.Listen(netip.MustParseAddrPort("127.0.0.1:0"))
	harness.Must(t, err)
	addr := loop.Addr()
	srv := server.New(loop, server.Options{
		Config: cfg, Log: slog.New(slog.DiscardHandler), Files: fstest.MapFS{"main.js": {Data: []byte(script)}},
	})
	started, ended := make(chan error, 1), make(chan error, 1)
	loop.Post(func() { srv.Start(func(err error) { started <- err }) })
	go func() { ended <- loop.Run(srv) }()
	t.Cleanup(func() {
		loop.Post(func() { srv.Stop(loop.Stop) })
		harness.Must(t, <-ended)
		harness.Equal(t, []uint64{srv.World.Meters.InternalErrors}, 0)
	})
	harness.Must(t, <-started)
	return addr
}
