package e2e

import (
	"bufio"
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/testfile"
)

// TestCommands runs the built knightd and knight-client over UDP on loopback.
func TestCommands(t *testing.T) {
	t.Parallel()
	c := wireBuild(t)
	// They mostly wait, so they all run at once, whatever -parallel says.
	var running sync.WaitGroup
	for name, test := range map[string]func(*testing.T){
		"readme":    c.testReadme,
		"flags":     c.testFlags,
		"bad flags": c.testBadFlags,
		"refusals":  c.testRefusals,
		"no server": c.testNoServer,
		"bad start": c.testBadStart,
		"stdin":     c.testStdin,
		"reload":    c.testReload,
		"secure":    c.testSecure,
		"messages":  c.testMessages,
		"mod flags": c.testModFlags,
		"gen go":    c.testGeneratedGo,
		"streams":   c.testModStreams,
		"load":      c.testLoad,
		"log pipe":  c.testLogPipe,
		"admin":     c.testAdmin,
		"SIGINT":    func(t *testing.T) { c.testSignal(t, os.Interrupt) },
		"SIGTERM":   func(t *testing.T) { c.testSignal(t, syscall.SIGTERM) },
	} {
		running.Go(func() { t.Run(name, test) })
	}
	running.Wait()
}

func (c wireCommands) testReadme(t *testing.T) {
	// In a clone, config.toml names the gamemode; elsewhere the built-in one runs.
	for _, dir := range []string{"..", t.TempDir()} {
		port := c.knightd(t, dir, "-data", t.TempDir()).port()
		c.bot(t, port, "-name RPCBot -customrpc 200 -rpc1 42 -rpc2 8").
			expectExit(0, "received RPC 201: 8 bytes, hex 2a00000008000000, int32 42 8\n")
	}
}

func (c wireCommands) testFlags(t *testing.T) {
	dir := wireFolder(t, map[string]string{"main.js": wireEcho + `
		HandleCustomRPC(210, (rpc) => { SendCustomRPC(rpc.playerid, 211, []); }, { client_mod: true });
		HandleCustomRPC(220, (rpc) => { SendClientMessage(rpc.playerid, -1, "Out!"); Kick(rpc.playerid); });`})
	server := c.knightd(t, dir, "-gamemode", ".")
	port := server.port()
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
		bot := c.bot(t, port, "-name Bot"+strconv.Itoa(i)+" "+run.flags)
		running.Go(func() { bot.expectExit(run.status, run.want) })
	}
	running.Wait()
	server.await(`dropped.*rpc=210.*client_mod`)
}

// wireSilentPort is bound, so that nothing else can answer there.
func wireSilentPort(t *testing.T) string {
	t.Helper()
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	harness.Must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return strconv.Itoa(socket.LocalAddr().(*net.UDPAddr).Port)
}

func (c wireCommands) testBadFlags(t *testing.T) {
	port := wireSilentPort(t)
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
		c.bot(t, port, flags).expectExit(1, want)
	}
}

func (c wireCommands) testNoServer(t *testing.T) {
	port := wireSilentPort(t)
	c.bot(t, port, "").expectExit(1, "cannot join 127.0.0.1:"+port+": no server answered")
}

func (c wireCommands) testRefusals(t *testing.T) {
	dir := wireFolder(t, map[string]string{"config.toml": "[server]\npassword = \"sesame\"\nmax_players = 2\n"})
	port := c.knightd(t, dir).port()
	c.bot(t, port, "").expectExit(1, "wrong password")
	c.bot(t, port, "-password Sesame").expectExit(1, "wrong password")
	c.bot(t, port, "-password sesame -name A!").expectExit(1, "refused the name")
	c.bot(t, port, "-password sesame -name Ann -wait 120").await("joined")
	c.bot(t, port, "-password sesame -name ANN").expectExit(1, "refused the name: it is in use")
	c.bot(t, port, "-password sesame -name Bob -wait 120").await("joined")
	c.bot(t, port, "-password sesame -name Cid").expectExit(1, "the server is full")
}

func (c wireCommands) testBadStart(t *testing.T) {
	dir := wireFolder(t, map[string]string{
		"syntax.js": "Log(1);\n\nconst = 1;\n",
		"throws.js": "import './part.js';\n",
		"part.js":   "Log(1);\nthrow new Error('no luck');\n",
		"bad.toml":  "[server]\n\nmax_player = 5\n",
	})
	c.knightd(t, dir, "-gamemode", "syntax.js").expectExit(1, "syntax.js:3")
	c.knightd(t, dir, "-gamemode", "throws.js").expectExit(1, "part.js:2", "no luck")
	c.knightd(t, dir, "-gamemode", "absent.js").expectExit(1, "absent.js")
	c.knightd(t, dir, "-config", "bad.toml").expectExit(1, "bad.toml:3", "max_players")
	taken := wireSilentPort(t)
	c.knightd(t, dir, "-port", taken).expectExit(1, taken, "in use")
}

func (c wireCommands) testReload(t *testing.T) {
	dir := wireFolder(t, map[string]string{
		"version.js": "export default 1;",
		"main.js": `import version from "./version.js";
			const calls = system.state("calls", () => ({ n: 0 }));
			HandleCustomRPC(200, (rpc) => { SendCustomRPC(rpc.playerid, 201, [version, ++calls.n]); });`,
	})
	server := c.knightd(t, dir, "-gamemode", "main.js")
	ctx, cancel := context.WithTimeout(t.Context(), wirePatience)
	defer cancel()
	bot, err := client.Dial(ctx, "127.0.0.1:"+server.port(), client.Options{Name: "Ann"})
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
		server.await(save.logged)
		harness.Must(t, bot.SendRPC(200, nil))
		reply, err := bot.NextRPC(ctx, 201)
		harness.Must(t, err)
		harness.Equal(t, reply.Payload, save.version, byte(i+1))
	}
}

func (c wireCommands) testSignal(t *testing.T, signal os.Signal) {
	if runtime.GOOS == "windows" {
		t.Skip("one process cannot send another a signal here")
	}
	dir := wireFolder(t, map[string]string{"main.js": `
		OnPlayerDisconnect((id) => { SendClientMessage(id, -1, "Good night"); });
		system.stop(async () => { Log("saving"); await new Promise((done) => setTimeout(done, 200)); Log("all is saved"); });`})
	server := c.knightd(t, dir, "-gamemode", "main.js")
	bot := c.bot(t, server.port(), "-wait 120")
	bot.await("joined")
	harness.Must(t, server.cmd.Process.Signal(signal))
	server.await("saving")
	_ = server.cmd.Process.Signal(signal) // as timeout and sudo do; it may have ended by now
	server.expectExit(0, "all is saved")
	bot.expectExit(1, "Good night", "the server closed the connection")
}

// testLogPipe logs to a reader that stops reading, and then goes.
func (c wireCommands) testLogPipe(t *testing.T) {
	server := exec.CommandContext(t.Context(), filepath.Join(string(c), "knightd"), "-bind", "127.0.0.1", "-port", "0", "-gamemode", "main.js")
	server.Dir = wireFolder(t, map[string]string{"main.js": `HandleCustomRPC(200, (rpc) => {
		for (let i = 0; i < 1000; i++) Log("x".repeat(200));
		SendCustomRPC(rpc.playerid, 201, [1]);
	});`})
	// On a busy machine, so many lines can outlast the default.
	server.Env = append(os.Environ(), "KNIGHT_SCRIPT_TIMEOUT=5s")
	log, err := server.StdoutPipe()
	harness.Must(t, err)
	harness.Must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the context has killed it
	var port string
	for lines := bufio.NewScanner(log); port == "" && lines.Scan(); {
		_, port, _ = strings.Cut(lines.Text(), "address=127.0.0.1:")
	}
	c.bot(t, port, "-name Unread -customrpc 200 -wait 120").await("received RPC 201")
	harness.Must(t, log.Close())
	for _, name := range []string{"Closed", "Later"} {
		c.bot(t, port, "-name "+name+" -customrpc 200 -wait 120").await("received RPC 201")
	}
}
