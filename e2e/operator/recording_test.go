package operator

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/capture/analyser"
	"knight/internal/dev/harness"
	"knight/internal/samp/dump"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

func recordingPaths(h *harness.Harness) []string {
	paths, _ := filepath.Glob(filepath.Join(h.World.Config.Server.DataDir, "recordings", "*"))
	return paths
}

// recordingText analyses the only recording that the server has made.
func recordingText(t *testing.T, h *harness.Harness) string {
	t.Helper()
	paths := recordingPaths(h)
	if len(paths) != 1 {
		t.Fatalf("the recordings are %q", paths)
	}
	data, err := os.ReadFile(paths[0])
	harness.Must(t, err)
	file, err := dump.Open(bytes.NewReader(data))
	harness.Must(t, err)
	var text []byte
	summary, err := analyser.Run(file, analyser.Options{Layouts: h.Mods.Messages.Layouts(), Hex: true}, func(e *analyser.Entry) error {
		text = e.AppendText(text)
		return nil
	})
	harness.Must(t, err)
	if summary.Connections != 1 {
		t.Error(summary)
	}
	return string(text)
}

func TestRecordingFromTheFirstDatagram(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `
		const Login = DefineRPC(210, "Login", { user: "s", password: "s" }, { version: 2 });
		Login.addVersion(1, { user: "u8" }, { up: (old) => old, down: (msg) => msg });`)
	harness.Equal(t, h.Console("recordtraffic [a].$b"), "[a].$b is not here, and will be recorded on joining.")
	harness.Equal(t, h.Console("recordtraffic"), "[a].$b                   has not joined yet")
	h.Join("Somebody_Else")
	bot := h.JoinAs(client.Options{Name: "[A].$b", DL: true, ClientMod: true})
	current, old := h.Mods.Messages.Layouts()[0], h.Mods.Messages.Layouts()[1]
	login, err := current.EncodeJSON(`{"user":"ann","password":"hunter2"}`)
	harness.Must(t, err)
	h.Do(bot.SendRPC(210, login))
	h.Do(bot.SendRPC(210, append(login, 0)))
	_, err = bot.Hello(client.ModInfo{Name: "hud", Definitions: []client.Definition{{ID: 210, Name: "Login", Version: 1, Digest: old.Digest}}})
	h.Do(err)
	h.Do(bot.SendRPC(210, []byte{7}))
	call := wire.Append(nil, 0, &wire.Call{Name: "shop.login", Payload: []byte("hunter2")})
	h.Do(bot.SendRaw(protocol.AppendRPC(nil, wire.RPC, call, 8*len(call))))
	h.Console("kick [A].$b")
	h.Net.Run(6 * time.Second)
	h.ExpectLogged(1, "recording saved", "the player left")

	text := recordingText(t, h)
	first, _, _ := strings.Cut(text, "\n")
	harness.Contains(t, first, "0.000", "OpenRequest cookie=0")
	harness.Contains(t, text, "ClientJoin version=4062", `Login user="ann" password="(hidden)"`+"\n", "does not fit version 2",
		`ModHello slot=255 name="hud"`, "ModWelcome slot=", "Login user=7", `name="shop.login" payload="(hidden)"`, "s2c transport  Disconnect")
	if strings.Contains(text, "Damaged") || strings.Contains(text, "68756e74657232") {
		t.Error(text)
	}
	info, err := os.Stat(recordingPaths(h)[0])
	harness.Must(t, err)
	if !strings.HasSuffix(info.Name(), "-_A___b.jsonl") || (runtime.GOOS != "windows" && info.Mode() != 0o600) {
		t.Error(info.Name(), info.Mode())
	}
}

func TestRecordTrafficCommand(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	bot := h.Join("Ann")
	for _, c := range [][2]string{
		{"", "Nobody is being recorded."}, {"7", "no player has the id 7"}, {"../../x", "no player can be named"},
		{"Ann 0", "1 to 1024 MiB"}, {"Ann off", "not being recorded"}, {"0", "Recording Ann in"}, {"ann", "already"}, {"", "KiB of 32 MiB"},
	} {
		harness.Contains(t, strings.Join(h.Console("recordtraffic "+c[0]), "\n"), c[1])
	}
	bot.Send(&protocol.Chat{Text: "during"})
	h.Console("recordtraffic Ann off")
	bot.Send(&protocol.Chat{Text: "after"})
	h.Net.Run(2 * time.Second)
	if text := recordingText(t, h); !strings.Contains(text, "during") || strings.Contains(text, "after") {
		t.Error(text)
	}
	// Within one second the names of files are the same, and a stop ends the last.
	for _, args := range []string{"Ann", "Ann off", "Ann", "Ann off", "Ann"} {
		h.Console("recordtraffic " + args)
	}
	harness.Must(t, h.AwaitStop(h.Stop))
	h.ExpectLogged(4, "recording saved")
	if len(recordingPaths(h)) != 4 {
		t.Error(recordingPaths(h))
	}
}

func TestRecordingEndsAtItsSize(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	h.JoinAs(client.Options{Name: "Ann", ClientMod: true})
	h.Console("recordtraffic Ann 1")
	h.Eval(`for (let i = 0; i < 150; i++) SendCustomRPC(0, 200, new Uint8Array(4000))`)
	h.Until("the end of the recording", func() bool { return h.Logged("it reached its size") == 1 })
	info, err := os.Stat(recordingPaths(h)[0])
	harness.Must(t, err)
	if info.Size() > 1<<20 || info.Size() < 1<<20-4096 {
		t.Error(info.Size())
	}
}

func TestRecordingThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	h.AllowErrors()
	harness.Must(t, os.WriteFile(filepath.Join(h.World.Config.Server.DataDir, "recordings"), nil, 0o600))
	h.Join("Ann")
	h.Console("recordtraffic Ann")
	h.ExpectLogged(1, "cannot write a recording")
	harness.Equal(t, h.Console("recordtraffic"), "Nobody is being recorded.")
	harness.Must(t, h.AwaitStop(h.Stop))
}
