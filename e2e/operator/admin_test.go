package operator

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/admin/inspector"
	"knight/internal/dev/harness"
	"knight/internal/dev/testfile"
	"knight/internal/operator/ban"
	"knight/rpc"
)

// The tests below count on its line numbers.
const adminScript = `HandleRPC(200, () => {}, { priority: 3, filter: { bytes: "A", offset: 1 } });
HandleRPC(200, () => {}, { priority: 2, secure: true });
HandleRPC(200, () => {}, { priority: 1, client_mod: true });
HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload), { max_size: 2, rate_limit: 2 });
HandleRPC(201, (rpc) => rpc.payload[0] !== 0, { direction: "outgoing" });
const Give = DefineRPC(210, "Give", { item: "u64", note: "s" });
Give.handle((playerid, msg) => Give.send(playerid, msg));
HandleCustomRPC(220, (rpc) => { SendCustomRPC(rpc.playerid, 221, [0x78], { client_mod: true }); throw new Error("oops"); });
`

func describeEvent(e inspector.Event) string {
	text := fmt.Sprintf("%s %s %d %s %s%s:", e.Player.Name, e.Kind, e.ID, e.Direction, e.Hex, e.Fields)
	for _, h := range e.Passed {
		text += fmt.Sprintf(" not %s (%s)", h.Source, strings.TrimSpace(h.Why+" "+h.Filter))
	}
	if e.Handler != nil {
		text += fmt.Sprintf(" %s ran=%v", e.Handler.Source, e.Seconds != nil)
	}
	if e.Dropped != "" {
		text += fmt.Sprintf(" %s %d", e.Dropped, e.Limit)
	}
	return regexp.MustCompile(`main\.js:(\d+)(:\d+)?`).ReplaceAllString(text, "L$1")
}

func TestAdminInspectorShowsEachOutcome(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, adminScript)
	a.AllowErrors()
	ann := a.JoinAs(client.Options{Name: "Ann"})
	all, only := a.inspect(""), a.inspect("?id=199&player=0")
	for _, m := range []struct {
		id      uint8
		payload string
	}{
		{200, "xA"}, {200, "\x01"}, {200, "\x00"}, {200, "\x02"}, {200, "big"}, {199, "?"},
		{210, "\xff\xff\xff\xff\xff\xff\xff\xff\x01\x00a"}, {210, "\x01"}, {220, ""},
	} {
		harness.Must(t, ann.SendRPC(m.id, []byte(m.payload)))
		a.Net.Run(10 * time.Millisecond)
	}
	const passed = "not L1 (filter prefix 41, from byte 1) not L2 (not_secure) not L3 (client_mod)"
	const give = `ffffffffffffffff010061{"item":18446744073709551615,"note":"a"}`
	want := []string{
		"Ann rpc 200 incoming 7841: L1 ran=true",
		"Ann rpc 200 incoming 01: " + passed + " L4 ran=true",
		"Ann rpc 201 outgoing 01: L5 ran=true",
		"Ann rpc 200 incoming 00: " + passed + " L4 ran=true",
		"Ann rpc 201 outgoing 00: L5 ran=true vetoed 0",
		"Ann rpc 200 incoming 02: " + passed + " L4 ran=false rate_limit 2",
		"Ann rpc 200 incoming 626967: " + passed + " L4 ran=false max_size 2",
		"Ann rpc 199 incoming 3f: unhandled 0",
		"Ann rpc 210 incoming " + give + ": L7 ran=true",
		"Ann rpc 210 outgoing " + give + ": unreadable 0",
		"Ann rpc 210 incoming 01: L7 ran=false invalid 0",
		"Ann rpc 220 incoming : L8 ran=true",
		"Ann rpc 221 outgoing 78: client_mod 0",
	}
	var got []string
	for _, e := range all(len(want)) {
		got = append(got, describeEvent(e))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if got := describeEvent(only(1)[0]); got != want[7] {
		t.Errorf("the filtered stream began with %s", got)
	}
	a.expect(a.withToken("GET /api/rpcs?id=x", ""), 400, "id must be a whole number")

	a.expect(a.withToken("GET /metrics", ""), 200, "\nknight_players 1\n", "\nknight_script_errors_total 1\n",
		`knight_custom_rpcs_total{id="200",outcome="delivered"} 3`, `knight_custom_rpcs_total{id="200",outcome="rate_limit"} 1`,
		`knight_custom_rpcs_total{id="199",outcome="unhandled"} 1`, `knight_custom_rpcs_total{id="201",outcome="sent"} 1`)
}

// Without a watch, and with one that nobody empties, a packet allocates nothing.
func TestAdminViewersCostNoAllocation(t *testing.T) {
	h := harness.New(t, "")
	w, peer := h.World, &rpc.Peer{}
	_, _, err := w.RPC.Plain(200, func(p rpc.Packet) bool {
		return w.RPC.Send(w.Env.Now(), p, func() bool { return true })
	}, rpc.Options{MaxSize: 8})
	harness.Must(t, err)
	packet := rpc.Packet{Peer: peer, ID: 200, Payload: []byte{1}, Bits: 8}
	cost := func(packets int) float64 {
		return testing.AllocsPerRun(packets-1, func() { w.RPC.Receive(w.Env.Now(), packet) })
	}
	in := inspector.New(h.Parts)
	absent := cost(100)
	watch := in.Watch(inspector.Filter{Player: inspector.Any, ID: inspector.Any})
	watched, slow := cost(256), cost(100)
	records, skipped := watch.Take()
	in.Leave(watch)
	if gone := cost(100); absent != 0 || watched == 0 || slow != 0 || gone != 0 {
		t.Errorf("allocations: %v with no viewer, %v with one, %v with a slow one, %v once that has gone", absent, watched, slow, gone)
	}
	if len(records) != 512 || skipped != 200 {
		t.Errorf("%d records, %d skipped", len(records), skipped)
	}
}

func TestAdminSendsAndRunsCommands(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, adminScript)
	ann := a.JoinAs(client.Options{Name: "Ann", ClientMod: true})
	send := func(body string, status int, answer string) {
		t.Helper()
		a.expect(a.withToken("POST /api/rpcs", body), status, answer)
	}
	send(`{"player":0,"id":201,"hex":"2A ff"}`, 200, `"queued":true`)
	send(`{"player":0,"id":201,"hex":"00"}`, 200, `"queued":false`)
	send(`{"player":0,"id":201,"hex":"00"}`, 200, `"dropped":"vetoed"`)
	send(`{"player":0,"id":210,"fields":"{\"item\":7,\"note\":\"a\"}"}`, 200, `"queued":true`)
	send(`{"player":0,"id":210,"fields":{"item":8,"note":"b"}}`, 200, `"queued":true`)
	send(strings.Repeat(" ", 300<<10), 413, "256 KiB")
	for body, why := range map[string]string{
		`{"player":0,"id":201} {}`:                  "more follows",
		`{"id":201}`:                                "which player",
		`{"player":5,"id":201}`:                     "no player 5",
		`{"player":-1,"id":201}`:                    "no player -1",
		`{"player":0,"id":25}`:                      "free ids are",
		`{"player":0,"id":457}`:                     "out of range",
		`{"player":0,"id":201,"hex":"2"}`:           "two digits",
		`{"player":0,"id":201,"hex":"1 0 0 0"}`:     `"1" does not`,
		`{"player":0,"id":201,"ID":202}`:            "given twice",
		`{"player":0,"id":201}}`:                    "more follows",
		`{"player":0,"id":210,"fields":{"itme":1}}`: "did you mean item?",
		`{"player":0,"id":201,"fields":"{}"}`:       "no definition",
		`{"player":0,"id":210,"fields":"{}"}`:       "item",
		`{"player":0,"id":201,"kind":"datagram"}`:   "rpc or packet",
		`{"player":0,"id":201,"payload":"00"}`:      "unknown field",
	} {
		send(body, 400, why)
	}
	send(`{"player":0,"id":201,"hex":"`+strings.Repeat("01", rpc.MaxPayload+1)+`"}`, 400, "the most is 65535")
	a.Settle()
	if got := fmt.Sprint(ann.Payloads(201), ann.Payloads(210)); got != "[2aff] [0700000000000000010061 0800000000000000010062]" {
		t.Errorf("Ann got %s", got)
	}

	a.expect(a.withToken("POST /api/console", `{"line":"players"}`), 200, `"ok":true`, "Ann")
	a.expect(a.withToken("POST /api/console", `{"line":"nonsense"}`), 200, `"ok":false`, "Unknown command")
	a.expect(a.withToken("GET /api/state", ""), 200, `"name":"Ann"`, "console command by=", "payload sent by hand")
}

func TestAdminAnswersThatComeLater(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, `ConsoleCommand("late", {}, (caller) => { setTimeout(() => caller.print("\x1b[2J `+adminToken+`"), 1); });`)
	a.expect(a.withToken("POST /api/console", `{"line":"banip 192.0.2.*"}`), 200, `{"ok":true,"lines":["Banned 192.0.2.*."]}`)
	file := ban.Path(a.World.Config.Server.DataDir)
	harness.Contains(t, testfile.ReadOrEmpty(file), "192.0.2.*")
	harness.Must(t, os.WriteFile(file, []byte("{"), 0o600))
	a.expect(a.withToken("POST /api/console", `{"line":"reloadbans"}`), 200, `"ok":false`, "not valid JSON")

	a.expect(a.withToken("POST /api/console", `{"line":"late"}`), 200, `{"ok":true,"lines":[]}`)
	a.Settle()
	a.expect(a.withToken("GET /api/state", ""), 200, `"text":"\\e[2J ***"`)
}

func TestAdminFollowsReloadsAndDepartures(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, "")
	a.AllowErrors()
	a.JoinAs(client.Options{Name: "Ann"})
	read := func(name string) (value float64) {
		_, rest, _ := strings.Cut(a.expect(a.withToken("GET /metrics", ""), 200).body, "\n"+name+" ")
		_, err := fmt.Sscan(rest, &value)
		harness.Must(t, err)
		return value
	}
	for i, broken := range []string{"const a = ;", "nobody.home();"} {
		a.Save("\n" + broken + "\n")
		a.Net.Run(time.Second)
		a.expect(a.withToken("GET /api/state", ""), 200, `"outcome":"reload failed`, `"error":"main.js:2:`, broken)
		if failed := read(`knight_reloads_total{outcome="failed"}`); failed != float64(i+1) || read("knight_last_reload_successful") != 0 {
			t.Errorf("%v failures are counted", failed)
		}
	}
	a.Save("OnPlayerDisconnect(() => {});")
	a.Net.Run(time.Second)
	a.expect(a.withToken("GET /api/state", ""), 200, `"failure":null`, `"outcome":"gamemode reloaded","file":"main.js","kept":0,`, `"cancelled":"nothing"`)
	a.expect(a.withToken("GET /metrics", ""), 200, `knight_reloads_total{outcome="ok"} 1`, "\nknight_last_reload_successful 1")

	rising := []string{"knight_sent_bytes_total", "knight_received_bytes_total", "knight_datagrams_received_total",
		"knight_handler_duration_seconds_count", `knight_loop_step_duration_seconds_bucket{le="+Inf"}`}
	var before []float64
	for _, name := range rising {
		before = append(before, read(name))
	}
	a.Net.Run(10 * time.Second) // for some pings
	a.Console("kick 0")
	for i, name := range rising {
		if now := read(name); now <= before[i] {
			t.Errorf("%s went from %v to %v", name, before[i], now)
		}
	}
	if read("knight_players") != 0 {
		t.Error("Ann is still counted")
	}
}
