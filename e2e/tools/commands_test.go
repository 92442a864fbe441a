package tools

import (
	"bufio"
	"context"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

func TestReadmeCommands(t *testing.T) {
	t.Parallel()
	// In a clone, config.toml names the gamemode; elsewhere the built-in one runs.
	for _, dir := range []string{"../..", t.TempDir()} {
		port := knightd.Serve(t, dir, "-data", t.TempDir()).Port()
		knightd.Bot(t, port, "-name RPCBot -customrpc 200 -rpc1 42 -rpc2 8").
			ExpectExit(0, "received RPC 201: 8 bytes, hex 2a00000008000000, int32 42 8\n")
	}
}

func TestBotFlags(t *testing.T) {
	t.Parallel()
	dir := testfile.Folder(t, map[string]string{"main.js": harness.EchoScript + `
		HandleCustomRPC(210, (rpc) => { SendCustomRPC(rpc.playerid, 211, []); }, { client_mod: true });
		HandleCustomRPC(220, (rpc) => { SendClientMessage(rpc.playerid, -1, "Out!"); Kick(rpc.playerid); });`})
	server := knightd.Serve(t, dir, "-gamemode", ".")
	port := server.Port()
	var running sync.WaitGroup
	for i, run := range []struct {
		flags  string
		status int
		want   string
	}{
		{"-customrpc 200 -payload FFffffff05", 0, "received RPC 201: 5 bytes, hex ffffffff05, int32 -1\n"},
		{"-customrpc 200 -rpc1 -7 -count 300", 0, "int32 -7 0\nsent 300, received 300\n"},
		{"-customrpc 210", 0, "received RPC 211: 0 bytes\n"},
		{"-customrpc 210 -clientmod=false -wait 100ms", 0, "no reply came within 100ms"},
		{"-customrpc 220 -wait 60", 1, "message: \"Out!\"\nknight-client: the server closed the connection"},
	} {
		bot := knightd.Bot(t, port, "-name Bot"+strconv.Itoa(i)+" "+run.flags)
		running.Go(func() { bot.ExpectExit(run.status, run.want) })
	}
	running.Wait()
	server.Await(`dropped.*rpc=210.*client_mod`)
}

// silentPort is bound, so that nothing else can answer there.
func silentPort(t *testing.T) string {
	t.Helper()
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	harness.Must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return strconv.Itoa(socket.LocalAddr().(*net.UDPAddr).Port)
}

func TestBotRefusesBadFlags(t *testing.T) {
	t.Parallel()
	port := silentPort(t)
	for flags, want := range map[string]string{
		"-customrpc 25":                      "186",
		"-customrpc 456":                     "186",
		"-rpc1 1":                            "-customrpc must say",
		"-customrpc 200 -rpc2 4294967296":    "-rpc2: 4294967296 does not fit",
		"-customrpc 200 -payload abc":        "-payload must be hex",
		"-customrpc 200 -payload ab -rpc1 1": "either",
		"-customrpc 200 -count 0":            "-count must be at least 1",
		"-clientmod false":                   "-clientmod=false",
		"-wait soon":                         "not a duration",
		"-port 70000":                        "from 1 to 65535",
		"-codepage klingon":                  "klingon",
	} {
		knightd.Bot(t, port, flags).ExpectExit(1, want)
	}
}

func TestBotWithoutAServer(t *testing.T) {
	t.Parallel()
	port := silentPort(t)
	knightd.Bot(t, port, "").ExpectExit(1, "cannot join 127.0.0.1:"+port+": no server answered")
}

func TestBotExplainsARefusedJoin(t *testing.T) {
	t.Parallel()
	dir := testfile.Folder(t, map[string]string{"config.toml": "[server]\npassword = \"sesame\"\nmax_players = 2\n"})
	port := knightd.Serve(t, dir).Port()
	knightd.Bot(t, port, "").ExpectExit(1, "wrong password")
	knightd.Bot(t, port, "-password Sesame").ExpectExit(1, "wrong password")
	knightd.Bot(t, port, "-password sesame -name A!").ExpectExit(1, "refused the name")
	knightd.Bot(t, port, "-password sesame -name Ann -wait 120").Await("joined")
	knightd.Bot(t, port, "-password sesame -name ANN").ExpectExit(1, "refused the name: it is in use")
	knightd.Bot(t, port, "-password sesame -name Bob -wait 120").Await("joined")
	knightd.Bot(t, port, "-password sesame -name Cid").ExpectExit(1, "the server is full")
}

func TestFailedStartNamesItsCause(t *testing.T) {
	t.Parallel()
	dir := testfile.Folder(t, map[string]string{
		"syntax.js": "Log(1);\n\nconst = 1;\n",
		"throws.js": "import './part.js';\n",
		"part.js":   "Log(1);\nthrow new Error('no luck');\n",
		"bad.toml":  "[server]\n\nmax_player = 5\n",
	})
	knightd.Serve(t, dir, "-gamemode", "syntax.js").ExpectExit(1, "syntax.js:3")
	knightd.Serve(t, dir, "-gamemode", "throws.js").ExpectExit(1, "part.js:2", "no luck")
	knightd.Serve(t, dir, "-gamemode", "absent.js").ExpectExit(1, "absent.js")
	knightd.Serve(t, dir, "-config", "bad.toml").ExpectExit(1, "bad.toml:3", "max_players")
	taken := silentPort(t)
	knightd.Serve(t, dir, "-port", taken).ExpectExit(1, taken, "in use")
}

func TestSavingAFileReloads(t *testing.T) {
	t.Parallel()
	dir := testfile.Folder(t, map[string]string{
		"version.js": "export default 1;",
		"main.js": `import version from "./version.js";
			const calls = system.state("calls", () => ({ n: 0 }));
			HandleCustomRPC(200, (rpc) => { SendCustomRPC(rpc.playerid, 201, [version, ++calls.n]); });`,
	})
	server := knightd.Serve(t, dir, "-gamemode", "main.js")
	ctx, cancel := context.WithTimeout(t.Context(), knightd.Timeout)
	defer cancel()
	bot, err := client.Dial(ctx, "127.0.0.1:"+server.Port(), client.Options{Name: "Ann"})
	harness.Must(t, err)
	defer bot.Close()

	for i, save := range []struct {
		text, logged string
		version      byte
	}{
		{"export default 2;", `reloaded`, 2},
		{"export default;", `reload failed.*version\.js:1`, 2},
		{"export default 3;", `(?s)reload failed.*reloaded`, 3},
	} {
		temporary := filepath.Join(dir, ".version.js.tmp")
		harness.Must(t, os.WriteFile(temporary, []byte(save.text), 0o600))
		testfile.Rename(t, temporary, filepath.Join(dir, "version.js"))
		server.Await(save.logged)
		harness.Must(t, bot.SendRPC(200, nil))
		reply, err := bot.NextRPC(ctx, 201)
		harness.Must(t, err)
		harness.Equal(t, reply.Payload, save.version, byte(i+1))
	}
}

func TestSignalsStopTheServer(t *testing.T) {
	t.Parallel()
	t.Run("SIGINT", func(t *testing.T) { testSignal(t, os.Interrupt) })
	t.Run("SIGTERM", func(t *testing.T) { testSignal(t, syscall.SIGTERM) })
}

func testSignal(t *testing.T, signal os.Signal) {
	if runtime.GOOS == "windows" {
		t.Skip("one process cannot send another a signal here")
	}
	dir := testfile.Folder(t, map[string]string{"main.js": `
		OnPlayerDisconnect((id) => { SendClientMessage(id, -1, "Good night"); });
		system.stop(async () => { Log("saving"); await new Promise((done) => setTimeout(done, 200)); Log("all is saved"); });`})
	server := knightd.Serve(t, dir, "-gamemode", "main.js")
	bot := knightd.Bot(t, server.Port(), "-wait 120")
	bot.Await("joined")
	server.Signal(signal)
	server.Await("saving")
	_ = server.Cmd.Process.Signal(signal) // as timeout and sudo do; it may have ended by now
	server.ExpectExit(0, "all is saved")
	bot.ExpectExit(1, "Good night", "the server closed the connection")
}

// TestLogPipeMayStallAndClose logs to a reader that stops reading, and then goes.
func TestLogPipeMayStallAndClose(t *testing.T) {
	t.Parallel()
	server := knightd.ServerCommand(knightd.Path(t, "knightd"), "", "-gamemode", "main.js")
	server.Dir = testfile.Folder(t, map[string]string{"main.js": `HandleCustomRPC(200, (rpc) => {
		for (let i = 0; i < 1000; i++) Log("x".repeat(200));
		SendCustomRPC(rpc.playerid, 201, [1]);
	});`})
	// On a busy machine, so many lines can outlast the default.
	server.Env = append(server.Env, "KNIGHT_SCRIPT_TIMEOUT=5s")
	log, err := server.StdoutPipe()
	harness.Must(t, err)
	knightd.Exec(t, server)
	var port string
	for lines := bufio.NewScanner(log); port == "" && lines.Scan(); {
		_, port, _ = strings.Cut(lines.Text(), "address=127.0.0.1:")
	}
	knightd.Bot(t, port, "-name Unread -customrpc 200 -wait 120").Await("received RPC 201")
	harness.Must(t, log.Close())
	for _, name := range []string{"Closed", "Later"} {
		knightd.Bot(t, port, "-name "+name+" -customrpc 200 -wait 120").Await("received RPC 201")
	}
}
