package operator

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"knight/client"
	"knight/internal/admin/inspector"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

func describeStock(events []inspector.Event) (lines []string) {
	for _, e := range events {
		line := fmt.Sprint(e.Direction, " ", e.Message, " ", e.Fields)
		for _, i := range e.Interceptors {
			line += fmt.Sprintf(" %s=%s", strings.Split(i.Source, ":")[1], i.Verdict)
		}
		lines = append(lines, strings.Join(strings.Fields(line+" "+e.Changed+" "+e.Dropped), " "))
	}
	return lines
}

func TestAdminInspectorShowsStockTrafficWithVerdicts(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, `InterceptRPC("Chat", () => {}, { where: { text: "x" } });
		InterceptRPC("Chat", (id, m) => { if (m.text === "bug") throw new Error("oops"); m.text += "!" });
		InterceptRPC("PlayerChat", (id, m) => m.text !== "no!");
		HandleCustomRPC(200, () => {});`)
	a.AllowErrors()
	ann := a.Spawn("Ann", geom.Vec3{})
	plain, chat := a.inspect(""), a.inspect("?stock=rpcs&id=101")
	syncs, problems := a.inspect("?stock=true&id=207"), a.inspect("?stock=true&problems=true")
	for _, text := range []string{"hi", "no", "bug"} {
		ann.Send(&protocol.Chat{Text: text})
	}
	ann.Send(&protocol.OnFootSync{Pos: geom.Vec3{X: 30000}})
	ann.SendHex(200, "01")
	harness.Equal(t, describeStock(chat(5)),
		`incoming Chat {"text":"hi"} 1=where 2=changed {"text":"hi!"}`,
		`outgoing PlayerChat {"player":0,"text":"hi!"} 3=passed`,
		`incoming Chat {"text":"no"} 1=where 2=changed {"text":"no!"}`,
		`outgoing PlayerChat {"player":0,"text":"no!"} 3=refused intercepted`,
		`incoming Chat {"text":"bug"} 1=where 2=refused intercepted`)
	if got := problems(3); len(got) != 3 || got[0].Message != "PlayerChat" || !strings.Contains(got[1].Error, "oops") || got[2].Dropped != "out_of_range" {
		t.Errorf("the problems are %+v", got)
	}
	harness.Contains(t, describeStock(syncs(1))[0], "incoming OnFootSync", `"pos":{"x":30000,`)
	if first := plain(1)[0]; first.ID != 200 {
		t.Errorf("%+v came without a request for stock messages", first)
	}
	a.expect(a.withToken("GET /api/rpcs?stock=x", ""), 400, "stock must be")
}

func TestAdminInspectorHidesPasswords(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, `for (const name of ["Command", "DialogResponse"]) InterceptRPC(name, (id, m) => { m.text += "." });
		OnDialogResponse((id) => ShowPlayerDialog(id, 9, DIALOG_STYLE_INPUT, "Age", "How old?", "OK", ""));`)
	ann := a.Join("Ann")
	a.Eval(`ShowPlayerDialog(0, 5, DIALOG_STYLE_PASSWORD, "Hello", "?", "OK", "")`) // before anyone watches
	next := a.inspect("?stock=true&direction=incoming")
	answer := func(text string) {
		ann.Send(&protocol.DialogResponse{Dialog: harness.Last[protocol.ShowDialog](t, ann).Dialog, Button: 1, Item: -1, Text: text})
	}
	answer("qz1")
	answer("42")
	a.Eval(`ShowPlayerDialog(0, 6, DIALOG_STYLE_INPUT, "Login", "Your password", "OK", "")`)
	answer("qz2")
	ann.Send(&protocol.Command{Text: "/login qz3"})
	ann.Send(&protocol.Command{Text: "/reg qz4 qz4"})
	ann.Send(&protocol.RconCommand{Text: "login qz5"})
	ann.Send(&protocol.Command{Text: "/give 5"})
	events := slices.DeleteFunc(next(8), func(e inspector.Event) bool { return !e.Stock }) // one is the Eval
	text, err := json.Marshal(events)
	harness.Must(t, err)
	if all := string(text); len(events) != 7 || strings.Contains(all, "qz") || strings.Contains(all, hex.EncodeToString([]byte("qz"))) {
		t.Errorf("a password is in %s", all)
	}
	harness.Contains(t, strings.Join(describeStock(events), "\n"), `"text":"42"`, `"/login (hidden)"`, `"/give 5"`)
}

func TestAdminInspectorShowsTheModChannelByFrame(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, "")
	ann := a.JoinAs(client.Options{Name: "Ann"})
	next := a.inspect("?id=254")
	for _, f := range []wire.Frame{&wire.Call{ID: 1, Name: "login", Payload: []byte("qz")}, &wire.Hello{Name: "radar", Version: "1"}} {
		payload := wire.Append(nil, 0, f)
		a.Machine.Post(func() {
			a.World.Players.Dispatch(a.World.Players.Get(ann.ID()), protocol.Frame{Kind: protocol.RPC(wire.RPC), Payload: payload, Bits: 8 * len(payload)})
		})
		a.Settle()
	}
	events := next(3)
	lines := describeStock(events)
	harness.Equal(t, lines[:1], `incoming ModCall {"id":1,"name":"login","payload":"(hidden)"} no_hello`)
	harness.Contains(t, lines[1], `incoming ModHello {"name":"radar"`)
	harness.Contains(t, lines[2], "outgoing ModWelcome")
	if events[0].Hex != "" || events[1].Hex == "" {
		t.Errorf("the bytes are %q and %q", events[0].Hex, events[1].Hex)
	}
}
