package players

import (
	"fmt"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

var askDialog = recordEvents("OnDialogResponse") + `globalThis.ask = async (id, options = { body: "?" }) => {
	const a = await ShowDialog(id, options);
	events.push(a ? [a.ok, a.index, a.text].join() : a + " " + IsPlayerConnected(id) + " " + GetPlayerDialogID(id));
};`

func TestDialogShowAndHide(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Join("Ann")
	h.Expect(`[HidePlayerDialog(0), ShowPlayerDialog(0, 32767, DIALOG_STYLE_PASSWORD, "T", "5%\n\tb\0", "L", "R"), GetPlayerDialogID(0),
		HidePlayerDialog(0), GetPlayerDialog(0), GetPlayerDialogID(1)]`, "[false,true,32767,true,-1,null]")
	h.Eval(`ShowPlayerDialog(0, 0, 0, "", "b", "", ""); ShowPlayerDialog(0, -1, 0, "", "", "", "")`)
	closing := protocol.ShowDialog{Dialog: -1, Title: " ", Body: " ", Button1: " ", Button2: " "}
	harness.Equal(t, harness.Received[protocol.ShowDialog](ann),
		protocol.ShowDialog{Dialog: 32767, Style: 3, Title: "T", Body: "5%\n\tb ", Button1: "L", Button2: "R"},
		closing, protocol.ShowDialog{Body: "b"}, closing)
	h.ExpectThrow(`ShowPlayerDialog(0, 1, 6, "", "", "", "")`, "style")
	h.ExpectThrow(`ShowPlayerDialog(0, 32768, 0, "", "", "", "")`, "dialogid")
	h.ExpectThrow(`ShowDialog(0, { style: "lst", body: "" })`, "style", `"list"`)
	h.ExpectThrow(`ShowDialog(0, { body: "", buttons: ["a", "b", "c"] })`, "buttons")
}

func TestDialogBodiesFitTheClient(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Join("Ann")
	x := func(n int) string { return strings.Repeat("x", n) }
	for _, c := range []struct{ style, body, want string }{
		{"list", `x(300) + "\n" + x(300)`, x(130) + "\n" + x(256)},
		{"list", `"\n" + x(300)`, "\n" + x(130)},
		{"tablist", `"a\tb\tc\td\te\n" + x(200) + "\t" + x(200)`, "a\tb\tc\td e\n" + x(128) + "\t" + x(127)},
		{"tablist", `[["a\tb", ""], "c\nd", [], 5]`, "a b\t \nc d\n \n5"},
		{"msgbox", `x(5000)`, x(4095)},
		{"msgbox", `"~k~~X~"`, "#k~~X~"},
		{"list", `Array(50).fill(x(99))`, strings.Repeat(x(99)+"\n", 39) + x(99)},
	} {
		h.Eval(fmt.Sprintf(`var x = (n) => "x".repeat(n); ShowDialog(0, { style: %q, body: %s })`, c.style, c.body))
		if got := harness.Last[protocol.ShowDialog](t, ann).Body; got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.body, got, c.want)
		}
	}
	// The row after the last one shown cannot be chosen.
	ann.Send(&protocol.DialogResponse{Dialog: harness.Last[protocol.ShowDialog](t, ann).Dialog, Item: 40})
	harness.Equal(t, []int16{harness.Last[protocol.ShowDialog](t, ann).Dialog}, -1)
}

func TestDialogAnswersAreChecked(t *testing.T) {
	h := harness.New(t, recordEvents("OnDialogResponse"))
	ann := h.Join("Ann")
	type answer = protocol.DialogResponse
	expectRejected(t, h, ann, &answer{Item: -1}, player.NoSuchEntity)
	for _, c := range []struct {
		style int
		body  string
		good  answer
		want  string
	}{
		{0, "a", answer{Item: -1, Text: "forged"}, "0,-1,"},
		{0, "a", answer{Button: 2}, "1,-1,"},
		{1, "a", answer{Button: 1, Item: -1, Text: "5%~k~é"}, "1,-1,5%~k~é"},
		{1, "a", answer{Item: 3, Text: "a\nb\x00"}, "0,-1,a b"},
		{2, "a\n{FF0000}b\n", answer{Button: 1, Item: 1, Text: "forged"}, "1,1,b"},
		{2, "a\nb\n", answer{Button: 1, Item: 2}, "0,-1,"},
		{2, "a", answer{Button: 1, Item: -1}, "0,-1,"},
		{2, "a\n\nb", answer{Item: 1, Text: "b"}, "0,1,b"},
		{5, "h\th\na\t1\nb\t2", answer{Item: 1}, "0,1,b"},
		{5, "h\th\na\t1\nb\t2", answer{Button: 1, Item: 2}, "0,-1,"},
		{5, "h\th", answer{Button: 1, Item: 1}, "1,-1,"},
	} {
		h.Eval(fmt.Sprintf(`ShowPlayerDialog(0, 0, %d, "", %q, "", "")`, c.style, c.body))
		expectRejected(t, h, ann, &answer{Dialog: 1, Item: c.good.Item}, player.NoSuchEntity)
		ann.Send(&c.good)
		expectRejected(t, h, ann, &c.good, player.NoSuchEntity)
		expectEvents(h, "OnDialogResponse 0,0,"+c.want)
	}
}

func TestAwaitedDialogs(t *testing.T) {
	h := harness.New(t, askDialog)
	ann := h.Join("Ann")
	h.Expect(`ask(0, { style: "list", title: "T", body: ["a\nb", "c"], buttons: ["L", "R"] }); GetPlayerDialogID(0) === AWAITED_DIALOG_ID`, "true")
	shown := harness.Last[protocol.ShowDialog](t, ann)
	harness.Equal(t, []protocol.ShowDialog{shown}, protocol.ShowDialog{Dialog: shown.Dialog, Style: 2, Title: "T", Body: "a b\nc", Button1: "L", Button2: "R"})
	ann.Send(&protocol.DialogResponse{Dialog: shown.Dialog, Button: 1, Item: 1, Text: "forged"})
	expectEvents(h, "true,1,c")

	h.Eval(`ask(0); HidePlayerDialog(0)`)
	h.Eval(`ask(0); ShowPlayerDialog(0, 9, 0, "", "b", "", "")`)
	h.Eval(`ask(7)`)
	expectEvents(h, "null true -1", "null true 9", "null false null")

	h.Eval(`ask(0); OnPlayerDisconnect((id) => ask(id))`)
	h.Eval(`Kick(0)`)
	h.Join("Bob")
	expectEvents(h, "null false null", "null false null")
}

func TestLateAnswersGoToNoOtherDialog(t *testing.T) {
	h := harness.New(t, askDialog)
	ann := h.Join("Ann")
	show := func(code string) *protocol.DialogResponse {
		h.Eval(code)
		return &protocol.DialogResponse{Dialog: harness.Last[protocol.ShowDialog](t, ann).Dialog, Item: -1}
	}
	numbered := show(`ShowPlayerDialog(0, 32767, 0, "", "b", "", "")`)
	first := show(`ask(0)`)
	expectRejected(t, h, ann, numbered, player.NoSuchEntity)
	second := show(`ask(0)`)
	expectRejected(t, h, ann, first, player.NoSuchEntity)
	last := show(fmt.Sprintf(`ShowPlayerDialog(0, %d, 0, "", "b", "", "")`, second.Dialog))
	expectRejected(t, h, ann, second, player.NoSuchEntity)
	ann.Send(last)
	expectEvents(h, "null true 32768", fmt.Sprint("null true ", second.Dialog), fmt.Sprintf("OnDialogResponse 0,%d,0,-1,", second.Dialog))
}

func TestReloadsAndRestartsCloseDialogs(t *testing.T) {
	h := harness.New(t, askDialog)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Eval(`ask(0); ShowPlayerDialog(1, 5, 0, "", "b", "", "")`)
	old := harness.Last[protocol.ShowDialog](t, ann).Dialog
	h.Reload()
	harness.Equal(t, []int16{harness.Last[protocol.ShowDialog](t, ann).Dialog, harness.Last[protocol.ShowDialog](t, bob).Dialog}, -1, 5)
	h.Eval(`ask(0)`)
	expectRejected(t, h, ann, &protocol.DialogResponse{Dialog: old, Item: -1}, player.NoSuchEntity)
	expectEvents(h)

	h.Eval(`GameModeExit()`)
	harness.Equal(t, []int16{harness.Last[protocol.ShowDialog](t, ann).Dialog, harness.Last[protocol.ShowDialog](t, bob).Dialog}, -1, -1)
}
