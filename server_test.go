package knight_test

import (
	"context"
	"fmt"
	"net"
	"path/filepath"
	"testing"
	"time"

	"knight"
	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

func configFor(t *testing.T, script string) (knight.Config, *knightd.Log) {
	dir := testfile.Folder(t, map[string]string{"main.js": script, "config.toml": "[server]\ngamemode = 'main.js'\nbind = '127.0.0.1'\nport = 0\n"})
	log := new(knightd.Log)
	return knight.Config{File: filepath.Join(dir, "config.toml"), Log: log, Env: []string{"KNIGHT_SCRIPT_TIMEOUT=5s"}}, log
}

func TestAStopSavesCancelsAndFreesThePort(t *testing.T) {
	t.Parallel()
	config, log := configFor(t, `system.start(() => Ready()); system.stop(() => Log("saved"));
		HandleCustomRPC(200, async (rpc) => SendCustomRPC(rpc.playerid, 201, await Twice(rpc.payload)));`)
	config.Settings = map[string]string{"log.file": filepath.Join(t.TempDir(), "k.log")}
	var version context.Context
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	server, err := knight.Start(ctx, config,
		knight.Func("Ready", func(ctx context.Context) { version = ctx }),
		knight.Func("Twice", func(_ context.Context, data []byte) []byte { return append(data, data...) }))
	harness.Must(t, err)
	bot, err := client.Dial(ctx, server.Addr().String(), client.Options{Name: "Ann"})
	harness.Must(t, err)
	defer bot.Close()
	expect := func(id uint8, want string) {
		t.Helper()
		got, err := bot.NextRPC(ctx, id)
		harness.Must(t, err)
		harness.Equal(t, []string{string(got.Payload)}, want)
	}
	harness.Must(t, bot.SendRPC(200, []byte("ab")))
	expect(201, "abab")
	harness.Must(t, server.SendRPC(-1, 202, []byte("all")))
	expect(202, "all")

	stop()
	harness.Must(t, server.Wait())
	harness.Must(t, server.Stop())
	if version.Err() == nil {
		t.Error("the version's context has not ended")
	}
	harness.Contains(t, log.Printed(), "saved")
	harness.Contains(t, testfile.Read(t, config.Settings["log.file"]), "saved")
	socket, err := net.ListenUDP("udp4", net.UDPAddrFromAddrPort(server.Addr()))
	harness.Must(t, err)
	harness.Must(t, socket.Close())
}

func TestStartSaysWhyItFails(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		script   string
		settings map[string]string
		option   knight.Option
		want     string
	}{
		{script: `throw new Error("broken")`, want: "main.js:1: Error: broken"},
		{script: `(`, want: "main.js:1"},
		{settings: map[string]string{"server.prot": "1"}, want: "did you mean server.port?"},
		{option: knight.Func("Kick", func() {}), want: `the Go function "Kick": the name is taken`},
		{option: knight.HandleRPC(200, nil), want: "the Go handler of RPC 200: the function is nil"},
	} {
		config, _ := configFor(t, c.script)
		config.Settings = c.settings
		_, err := knight.Start(t.Context(), config, c.option)
		harness.Contains(t, fmt.Sprint(err), c.want)
	}
}
