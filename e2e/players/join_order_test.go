package players

import (
	"log/slog"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"knight/internal/config"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/samp/protocol"
	"knight/internal/server"
)

// expectRPCNames checks the names of the RPCs that a bot has got, in order, and forgets them.
func expectRPCNames(t *testing.T, b *harness.Bot, want string) {
	t.Helper()
	var names []string
	for _, frame := range b.Frames() {
		if spec := protocol.Lookup(protocol.Server, frame.Kind); spec != nil && frame.Kind.RPC {
			names = append(names, spec.Name)
		}
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	b.Forget()
}

func TestOrderOfAJoinAndALeave(t *testing.T) {
	h := harness.New(t, `
CreateObject(1337, 0, 0, 3, 0, 0, 0);
OnPlayerConnect((playerid) => {
	SendClientMessage(playerid, -1, "hello");
	SetPlayerTime(playerid, 8, 30);
});
OnPlayerDisconnect(() => SendClientMessageToAll(-1, "goodbye"));`)
	ann := h.Join("Ann")
	h.Do(ann.Spawn(0))
	ann.Forget()

	bob := h.Join("Bob")
	expectRPCNames(t, bob, "ServerJoin UpdateTime CreateObject ClientMessage SetPlayerTime "+
		"InitGame SetPlayerColour SetPlayerTime SetPlayerTeam ClassResponse")
	expectRPCNames(t, ann, "ServerJoin")

	h.Do(bob.Spawn(0))
	h.Net.Run(2 * h.World.Config.Game.StreamInterval)
	h.Eval(`AttachObjectToPlayer(1, 1, 0, 0, 1, 0, 0, 0);
Attach3DTextLabelToPlayer(Create3DTextLabel("Bob", -1, 0, 0, 0, 50, 0, false), 1, 0, 0, 1);
TogglePlayerSpectating(0, true);
PlayerSpectatePlayer(0, 1);`)
	h.Settle()
	ann.Forget()
	h.Eval(`Kick(1)`)
	h.Settle()
	expectRPCNames(t, ann, "ClientMessage CreateObject Delete3DTextLabel ToggleSpectating ServerQuit")
}

// A listener without a step would run in the order of the constructors.
func TestEveryPartNamesItsStepOfAJoinOrLeave(t *testing.T) {
	host := sim.New(1).Host(netip.MustParseAddrPort("192.0.2.1:7777"))
	roster := server.NewParts(host, config.Default(), slog.New(slog.DiscardHandler), host.Now()).World.Players
	for _, name := range []string{"Joined", "Entered", "Left", "Gone"} {
		listeners := reflect.ValueOf(roster).Elem().FieldByName(name).FieldByName("list").FieldByName("handles")
		if listeners.Len() == 0 {
			t.Errorf("Roster.%s has no listeners", name)
		}
		for _, listener := range listeners.Seq2() {
			if listener.Elem().FieldByName("step").IsZero() {
				t.Errorf("a part listens to Roster.%s without a step; add one to package order, and use ListenAt", name)
			}
		}
	}
}
