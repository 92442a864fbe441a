package operator

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/admin"
	"knight/internal/admin/inspector"
	"knight/internal/admin/logtail"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
	"knight/internal/operator/ban"
	"knight/rpc"
)

func TestAdminKicksAndBansTheSessionThatWasShown(t *testing.T) {
	t.Parallel()
	a := startAdminWithTimeout(t, "", knightd.Timeout, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 1 })
	act := func(action, body string, status int, parts ...string) {
		t.Helper()
		a.expect(a.withToken("POST /page/"+action, body), status, parts...)
		a.Net.Run(5 * time.Second)
	}
	a.Join("Ann")
	a.expect(a.withToken("GET /api/state", ""), 200, `"id":0,"session":1,"name":"Ann"`)
	act("kick", `{"session":1,"reason":"one\nINF two"}`, 200, `"ok":true`, "Kicked Ann (0).")
	harness.Contains(t, a.Log(), `name=Ann reason="one\\nINF two"`)

	a.Join("105") // who has Ann's id
	act("kick", `{"session":1}`, 200, `"ok":false`, "has left")
	act("ban", `{"session":1}`, 200, `"ok":false`, "has left")
	act("ban", `{}`, 200, `"ok":false`)
	act("ban", `{"session":2,"seconds":-1}`, 400, "up to 100 years")
	act("ban", `{"session":2,"reason":"`+strings.Repeat("é", 257)+`"}`, 400, "256 characters")
	if a.World.Players.Len() != 1 || a.Operator.Bans.Len() != 0 {
		t.Fatal("a refused request had an effect")
	}
	act("ban", `{"session":2,"reason":"for 1s; exit"}`, 200, `"ok":true`, "Banned 105 (0)", "for ever")
	harness.Contains(t, testfile.ReadOrEmpty(ban.Path(a.World.Config.Server.DataDir)), "for 1s; exit")
	a.Join("Bob")
	act("ban", `{"session":3,"seconds":3600}`, 200, "Banned Bob (0)", "until")
	var got []string
	for _, e := range a.Operator.Bans.List() {
		got = append(got, fmt.Sprintf("%s %q %v", e.Name, e.Reason, !e.Expires.IsZero() && e.Expires.Sub(e.Time).Truncate(time.Second) == time.Hour))
	}
	harness.Equal(t, got, `105 "for 1s; exit" false`, `Bob "" true`)
	if a.World.Players.Len() != 0 {
		t.Error("Bob is still there")
	}
}

func TestAdminListsAndKicksDuringARestart(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, `system.start(() => new Promise((resolve) => setTimeout(resolve, 4000)));`)
	a.Join("Ann")
	a.Console("gmx")
	a.expect(a.withToken("GET /api/state", ""), 200, `"paused":true`, `"name":"Ann"`, `"waiting":true`)
	a.expect(a.withToken("POST /api/rpcs", `{"player":0,"id":201}`), 400, "is loading")
	a.expect(a.withToken("POST /page/kick", `{"session":1}`), 200, "Kicked Ann")
	if a.World.Players.Headcount() != 0 {
		t.Error("Ann is still there")
	}
}

// watch opens a page's watch, and returns its route.
func (a *adminRig) watch(query string) string {
	var id string
	harness.Must(a.t, json.Unmarshal([]byte(a.expect(a.withToken("POST /page/watches"+query, ""), 200).body), &id))
	return " /page/watches/" + id
}

// take returns what the watch has, as "SERIAL ID DROPPED ERROR" for each packet.
func (a *adminRig) take(route string) (got []string) {
	var batch struct {
		Packets []inspector.Event
		Skipped int
	}
	harness.Must(a.t, json.Unmarshal([]byte(a.expect(a.withToken("GET"+route, ""), 200).body), &batch))
	for _, e := range batch.Packets {
		_, text, _ := strings.Cut(e.Error, ": ")
		got = append(got, strings.Join(strings.Fields(fmt.Sprintln(e.Serial, e.ID, e.Dropped, text)), " "))
	}
	if batch.Skipped > 0 {
		got = append(got, fmt.Sprint(batch.Skipped, " skipped"))
	}
	return got
}

func TestAdminInspectorShowsFailures(t *testing.T) {
	t.Parallel()
	a := startAdminWithTimeout(t, `
HandleCustomRPC(200, () => { throw new Error("oops `+adminToken+`"); });
HandleCustomRPC(201, async () => { throw new Error("at once"); });
HandleCustomRPC(202, async () => { await new Promise((resolve) => setTimeout(resolve, 5)); throw new Error("later"); });
HandleCustomRPC(203, (rpc) => SendCustomRPC(rpc.playerid, 204, []));
HandleRPC(204, () => { throw new Error("inner"); }, { direction: "outgoing" });
HandleCustomRPC(205, function again() { again(); });
HandleCustomRPC(206, () => {}, { rate_limit: 0 });`, knightd.Timeout)
	a.AllowErrors()
	ann := a.Join("Ann")
	all, problems, outgoing := a.watch(""), a.watch("?problems=true"), a.watch("?direction=outgoing")
	for _, id := range []uint8{200, 201, 202, 203, 205} {
		a.Do(ann.SendRPC(id, nil))
	}
	const first, second, later = "1 200 Error: oops ***", "2 201 unhandled rejection: Error: at once", "3 202 unhandled rejection: Error: later"
	const inner = "5 204 vetoed Error: inner"
	got := a.take(all)
	if len(got) != 7 || !strings.HasPrefix(got[6], "6 205 too much recursion") {
		t.Fatalf("got %q", got)
	}
	harness.Equal(t, got[:6], first, second, "3 202", later, "4 203", inner)
	harness.Equal(t, a.take(problems), first, second, later, inner, got[6])
	harness.Equal(t, a.take(outgoing), inner)

	// One drop behind more packets than a watch holds.
	a.Machine.Post(func() {
		for i := range 2001 {
			a.World.RPC.Receive(a.Net.Now(), rpc.Packet{Peer: &a.World.Players.Get(0).Peer, ID: uint8(206 + i/2000)})
		}
	})
	a.Settle()
	harness.Equal(t, a.take(problems), "2007 207 unhandled")
	harness.Equal(t, a.take(all)[512:], "1489 skipped")

	a.expect(a.withToken("POST /page/watches?direction=up", ""), 400, "incoming or outgoing")
	a.expect(a.withToken("POST /page/watches?player=-1", ""), 400, "player must be a whole number")
}

func TestAdminWatchesEnd(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, "")
	first, second := a.watch(""), a.watch("")
	for range 14 {
		a.watch("")
	}
	a.expect(a.withToken("POST /page/watches", ""), 503, "16 inspectors")
	a.expect(a.withToken("DELETE"+first, ""), 204)
	a.expect(a.withToken("GET"+first, ""), 410)
	for range 2 {
		a.take(second)
		a.Net.Run(6 * time.Second)
	}
	a.take(second)
	a.Net.Run(11 * time.Second)
	a.expect(a.withToken("GET"+second, ""), 410)
}

func TestAdminLogoutEndsAStream(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, "")
	ann := a.JoinAs(client.Options{Name: "Ann"})
	cookie, _, _ := strings.Cut(a.expect(a.loginWith(adminToken), 204).header.Get("Set-Cookie"), ";")
	var stream *http.Response
	var err error
	r := a.request("GET /api/rpcs", "", "Cookie", cookie)
	a.during(func() { stream, err = http.DefaultTransport.RoundTrip(r) })
	harness.Must(t, err)
	defer stream.Body.Close()
	defer time.AfterFunc(knightd.Timeout, func() { _ = stream.Body.Close() }).Stop()
	a.expect(a.request("POST /logout", "", "Cookie", cookie), 200)
	a.Do(ann.SendRPC(200, nil))
	var rest []byte
	a.during(func() { rest, err = io.ReadAll(stream.Body) })
	if err != nil || bytes.Contains(rest, []byte("data:")) {
		t.Errorf("after the logout came %q, %v", rest, err)
	}
}

func TestAdminTokenGoesToATerminalOrAPrivateFile(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Admin.Listen = "127.0.0.1:0" })
	server, err := admin.Listen(h.Parts, &logtail.Tail{})
	harness.Must(t, err)
	port := strings.Trim(strings.TrimPrefix(server.URL(), "http://127.0.0.1:"), "/")
	file := filepath.Join(h.World.Config.Server.DataDir, "admin-"+port+".token")

	var terminal strings.Builder
	server.HandOverToken(&terminal)
	if _, err := os.Stat(file); err == nil {
		t.Error("a token that was shown was saved too")
	}
	harness.Must(t, os.WriteFile(file, []byte("of a server that was killed"), 0o644))
	server.HandOverToken(nil)
	token := strings.TrimSpace(testfile.ReadOrEmpty(file))
	harness.Contains(t, terminal.String(), "admin token: "+token+"\n", "#token="+token+"\n")
	info, err := os.Stat(file)
	harness.Must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", info.Mode())
	}
	if log := h.Log(); !strings.Contains(log, filepath.Base(file)) || strings.Contains(log, token) {
		t.Error("the log should name the file, and not the token")
	}
	harness.Must(t, server.Close())
	if _, err := os.Stat(file); err == nil {
		t.Error("the file outlasted the server")
	}
}
