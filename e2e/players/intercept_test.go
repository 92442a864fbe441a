package players

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func holding(weapon uint8) *protocol.OnFootSync {
	return onFoot(func(m *protocol.OnFootSync) { m.Weapon = weapon })
}

func TestInterceptorRefusesARepeatedCheat(t *testing.T) {
	s := newScene(t, `globalThis.seen = [];
		InterceptSync("OnFootSync", (id, sync) => { if (id === 0) seen.push(sync.weapon); return sync.weapon !== 38 }, { changed: ["weapon"] })`)
	s.ann.Send(holding(24))
	s.ann.Send(holding(24))
	s.rejects(s.ann, holding(38), player.Intercepted)
	s.rejects(s.ann, holding(38), player.Intercepted)
	s.ann.Send(holding(24))
	s.Expect(`[seen, GetPlayerWeapon(0), GetRejectedMessages().intercepted]`, "[[0,24,38,38],24,2]")
	// The checks come first.
	s.rejects(s.ann, &protocol.OnFootSync{Pos: at(20000, 0, 0), Weapon: 30}, player.OutOfRange)
	s.Expect(`seen.length`, "4")
}

func TestInterceptorFilters(t *testing.T) {
	s := newScene(t, "")
	for options, want := range map[string]string{
		`where: { weapon: [35, 38] }`:                       "[38,38,35,38]",
		`where: { weapon: 38 }, changed: ["weapon"]`:        "[38,38]",
		`where: { weapon: { min: 30, max: 36 } }`:           "[35]",
		`where: { weapon: { min: 30 }, "pos.z": {max: -1}}`: "[]",
		`changed: ["pos", "health"]`:                        "[24]",
		`changed: ["pos.x", "weapon"]`:                      "[24,38,35,38]",
	} {
		s.Eval(`globalThis.handle?.remove(); globalThis.seen = [];
			globalThis.handle = InterceptSync(207, (id, m) => { seen.push(m.weapon) }, { ` + options + ` })`)
		for _, weapon := range []uint8{24, 38, 38, 35, 38} {
			s.ann.Send(holding(weapon))
		}
		if got := s.Eval(`seen`); got != want {
			t.Errorf("%s: saw %s, want %s", options, got, want)
		}
	}
	s.Eval(`seen = []; InterceptRPC("Chat", (id, m) => { seen.push(m.text) }, { where: { text: ["a", "b"] }, changed: ["text"] })`)
	for _, text := range []string{"a", "a", "c", "a", "b"} {
		s.ann.Send(&protocol.Chat{Text: text})
	}
	s.Expect(`seen`, `["a","a","b"]`)
}

func TestInterceptorRunsEverySoOften(t *testing.T) {
	s := newScene(t, "")
	s.Eval(`globalThis.seen = []; InterceptSync(207, (id, m) => { seen.push(m.health); return m.health > 0 }, { changed: ["weapon"], every: 5000 })`)
	send := func(health, weapon uint8) {
		s.ann.Send(onFoot(func(m *protocol.OnFootSync) { m.Health, m.Weapon = health, weapon }))
	}
	send(1, 0)
	send(2, 0)
	send(3, 24)
	s.Net.Run(5 * time.Second)
	send(0, 24) // a refused one does not start the wait
	send(4, 24)
	send(5, 24)
	s.Expect(`seen`, "[1,3,0,4]")
}

func TestOutgoingFilterTestsWhatTheViewerGets(t *testing.T) {
	s := newScene(t, "")
	s.Eval(`globalThis.seen = []; InterceptSync("RelayedOnFootSync", (id, m) => { seen.push(m.health) }, { where: { health: 56 } })`)
	s.ann.Send(onFoot(func(m *protocol.OnFootSync) { m.Health = 50 }))
	s.Expect(`seen`, "[56]")
}

func TestChangedFieldsAreCheckedStoredAndRelayed(t *testing.T) {
	s := newScene(t, `InterceptSync("OnFootSync", (id, m) => { globalThis.change?.(m) })`)
	s.Eval(`globalThis.change = (m) => { m.health = 70; m.pos.z += 5; m.weapon = 60; globalThis.kept = m }`)
	s.ann.Send(holding(24))
	s.Expect(`[GetPlayerHealth(0), GetPlayerPos(0).z, GetPlayerWeapon(0)]`, "[70,5,0]")
	if got := harness.Last[protocol.RelayedOnFootSync](t, s.bob); got.Health != 70 || got.Pos.Z != 5 || got.Weapon != 0 {
		t.Errorf("Bob got %+v", got)
	}
	s.Eval(`change = (m) => { m.pos = { x: 1e6 } }`)
	s.rejects(s.ann, holding(24), player.OutOfRange)
	s.ExpectLogged(1, "the changed OnFootSync is dropped", "out_of_range", "main.js")
	s.Eval(`change = (m) => { m.extra_key = 9 }`)
	s.rejects(s.ann, holding(24), player.Malformed)
	s.Expect(`[kept.health, { ...kept.pos }]`, `[70,{"x":10,"y":0,"z":5}]`)

	s.AllowErrors()
	for code, want := range map[string]string{
		`m.pos.x = NaN`: "x must be a finite number", `m.helth = 1`: "did you mean", `m.health = 256`: "health must be an integer from 0 to 255",
	} {
		s.Eval(`change = (m) => { ` + code + ` }`)
		s.rejects(s.ann, holding(24), player.Intercepted)
		s.ExpectLogged(1, want)
	}
}

func TestInterceptorChangesAList(t *testing.T) {
	s := newScene(t, `InterceptSync("WeaponsUpdate", (id, m) => { m.slots.reverse(); m.slots.shift(); m.slots[0].ammo = 5 })`)
	s.ann.Send(&protocol.WeaponsUpdate{Slots: []protocol.WeaponSlot{{Slot: 2, Weapon: 24, Ammo: 99}, {Slot: 7, Weapon: 38, Ammo: 99}}})
	s.Expect(`[2, 7].map((slot) => Object.values(GetPlayerWeaponData(0, slot)))`, "[[24,5],[0,0]]")
}

func TestInterceptorsRunByPriorityAcrossScripts(t *testing.T) {
	s := newScene(t, `InterceptRPC("Chat", (id, m) => { m.text += "b" }); InterceptRPC(101, (id, m) => { m.text += "c" });
		InterceptRPC("Chat", (id, m) => { m.text += "a" }, { priority: 1 })`)
	other := s.Load("other.js", `InterceptRPC("Chat", (id, m) => { m.text += "!"; return m.text !== "no!" }, { priority: 1 })`)
	say := func(text, want string) {
		t.Helper()
		s.ann.Send(&protocol.Chat{Text: text})
		if got := harness.Last[protocol.PlayerChat](t, s.bob).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	say("-", "-!abc")
	s.rejects(s.ann, &protocol.Chat{Text: "no"}, player.Intercepted)
	s.Save(sceneScript)
	say("-", "-!")
	other.Unload()
	say("-", "-")
	if hooks := s.World.Players.Hooks; hooks.Checked != nil || hooks.Outgoing != nil {
		t.Error("a hook outlives the last interceptor")
	}
}

func TestRefusedDriverSyncTakesNoSeat(t *testing.T) {
	s := newScene(t, `CreateVehicle(411, 10, 0, 0, 0, 1, 1, -1); InterceptSync("DriverSync", () => verdict())`)
	drive := &protocol.DriverSync{Vehicle: 1, Pos: at(10, 0, 0), Rot: geom.Quat{W: 1}, Health: 100, VehicleHealth: 1000}
	s.Eval(`globalThis.verdict = () => false`)
	s.rejects(s.ann, drive, player.Intercepted)
	s.Eval(`verdict = () => DestroyVehicle(1)`)
	s.ann.Send(drive)
	s.Expect(`[IsPlayerInAnyVehicle(0), GetRejectedMessages().no_such_entity]`, "[false,1]")
}

func TestInterceptedMessageCountsOnceAgainstItsRate(t *testing.T) {
	got := map[string]string{}
	for _, script := range []string{"", `InterceptRPC("Chat", () => {}); InterceptRPC("RequestClass", () => {})`} {
		h := harness.New(t, `globalThis.n = 0; OnPlayerText(() => { n++ }); OnPlayerRequestClass(() => { n++ });`+script)
		ann := h.Join("Ann")
		for range 100 {
			ann.Send(&protocol.Chat{Text: "hi"})
			ann.Send(&protocol.RequestClass{})
		}
		got[h.Eval("n")] = script
	}
	if len(got) != 1 {
		t.Errorf("the counts differ: %q", got)
	}
}

func TestInterceptorLogsNoPassword(t *testing.T) {
	s := newScene(t, `for (const name of ["Command", "DialogResponse"]) InterceptRPC(name, (id, m) => { console.log("typed", m.text); return false })`)
	s.Eval(`ShowPlayerDialog(0, 5, DIALOG_STYLE_PASSWORD, "Login", "?", "OK", "")`)
	s.ann.Send(&protocol.DialogResponse{Dialog: harness.Last[protocol.ShowDialog](t, s.ann).Dialog, Button: 1, Item: -1, Text: "hunter2222"})
	s.ann.Send(&protocol.Command{Text: "/login swordfish99"})
	s.ExpectLogged(2, "typed")
	s.ExpectLogged(0, "hunter2222")
	s.ExpectLogged(0, "swordfish99")
}

func TestOutgoingInterceptorRunsForEachRecipient(t *testing.T) {
	s := newScene(t, `globalThis.runs = 0; InterceptRPC("ClientMessage", (id, m) => {
		runs++;
		if (m.text === "secret") return id === 0;
		if (m.text === "echo") return SendClientMessage(id, -1, "own");
		if (id === 1) m.text = m.text.toUpperCase() + "%";
	}, { direction: "outgoing" })`)
	s.Expect(`SendClientMessageToAll(-1, "hi"), runs`, "2")
	s.Eval(`SendClientMessageToAll(-1, "secret"); SendClientMessage(0, -1, "echo")`)
	harness.Equal(t, s.ann.Lines(), "hi", "secret", "echo", "own")
	harness.Equal(t, s.bob.Lines(), "HI#")
	s.Expect(`runs`, "5")
	// A line that the server writes itself, and the last before a kick.
	s.bob.ExpectReply("/nothing", "SERVER: UNKNOWN COMMAND.#")
	s.Eval(`SendClientMessage(1, -1, "bye"); Kick(1)`)
	harness.Equal(t, s.bob.Lines()[len(s.bob.Lines())-1:], "BYE#")
}

func TestOutgoingInterceptorMayChangeTheWorld(t *testing.T) {
	s := newScene(t, `InterceptRPC("WorldVehicleAdd", (id, m) => { DestroyVehicle(m.vehicle) })`)
	s.Eval(`CreateVehicle(411, 10, 0, 0, 0, 1, 1, -1)`)
	s.ann.StandAt(at(10, 0, 0))
	var order []string
	for _, f := range s.ann.Frames() {
		if name := protocol.Lookup(protocol.Server, f.Kind).Name; strings.HasPrefix(name, "WorldVehicle") {
			order = append(order, name)
		}
	}
	harness.Equal(t, order, "WorldVehicleAdd", "WorldVehicleRemove")
}

func TestOutgoingChangeKeepsAccentsAndLetsNoCrashOut(t *testing.T) {
	s := newScene(t, `InterceptRPC("SetPlayerSkin", (id, m) => { m.skin = 9999 })`)
	s.Eval(`GameTextForPlayer(0, "café", 1000, 3)`)
	want := harness.Last[protocol.GameText](t, s.ann)
	s.forget()
	s.Eval(`InterceptRPC("GameText", (id, m) => { m.time_ms = 5; globalThis.text = m.text }); GameTextForPlayer(0, "café", 1000, 3); SetPlayerSkin(0, 7)`)
	want.TimeMs = 5
	s.told(s.ann, &want)
	s.Expect(`text`, `"café"`)
	s.ExpectLogged(1, "the changed SetPlayerSkin is dropped: skin must be")
}

func TestRelayedSyncIsInterceptedForEachViewer(t *testing.T) {
	s := newScene(t, "")
	cat := s.Spawn("Cat", at(30, 0, 0))
	s.bob.StandAt(at(20, 0, 0))
	s.Eval(`InterceptSync("OnFootSync", (viewer, m) => { if (viewer === 2) return false; m.weapon = 0 },
		{ direction: "outgoing", where: { player: 0, weapon: 38 } })`)
	s.forget()
	cat.Forget()
	s.ann.Send(holding(38))
	s.ann.Send(holding(24))
	weapons := func(b *harness.Bot) (all []uint8) {
		for _, m := range harness.Received[protocol.RelayedOnFootSync](b) {
			all = append(all, m.Weapon)
		}
		return all
	}
	harness.Equal(t, weapons(s.bob), 0, 24)
	harness.Equal(t, weapons(cat), 24)

	s.Eval(`globalThis.seen = []; InterceptSync(207, (id, m, way) => { seen.push(way + id) }, { direction: "both", changed: ["weapon"], priority: 1 })`)
	s.ann.Send(holding(24))
	s.ann.Send(holding(24))
	s.Expect(`seen`, `["incoming0","outgoing1","outgoing2"]`)
}

func TestJoiningAndLeavingCannotBeForged(t *testing.T) {
	s := newScene(t, `InterceptRPC("ServerJoin", (id, m) => { m.name = "Fake" }); InterceptRPC("ServerQuit", () => false);
		InterceptRPC("InitGame", (id, m) => { m.hostname = "Yours" })`)
	for _, name := range []string{"InitGame", "ServerJoin", "ServerQuit", "GameModeRestart", "ConnectionRejected"} {
		s.ExpectThrow(fmt.Sprintf(`SendStockRPC(0, %q, {})`, name), "cannot be forged")
	}
	s.ExpectThrow(`InterceptRPC("ClientJoin", () => {})`, "OnPlayerJoining")
	cat := s.Join("Cat")
	s.Eval(`Kick(2)`)
	if got := harness.Last[protocol.InitGame](t, cat).Hostname; got != "Yours" {
		t.Errorf("the host name is %q", got)
	}
	if harness.Last[protocol.ServerJoin](t, s.ann).Name != "Cat" || harness.Last[protocol.ServerQuit](t, s.ann).Player != 2 {
		t.Error("a join or a leave was forged")
	}
}

func TestSendStockRPC(t *testing.T) {
	s := newScene(t, `CreateVehicle(411, 10, 0, 0, 0, 1, 1, -1)`)
	s.Expect(`[SendStockRPC(0, "SetPlayerHealth", { health: 50 }), SendStockRPC(0, 21), SendStockRPC(9, 21), GetPlayerHealth(0),
		SendStockRPC(0, "Create3DTextLabel", { label: 3, colour: -1, pos: { z: 2 } }), SendStockRPC(0, "GameText", { text: "a~b" })]`,
		"[true,true,false,100,true,true]")
	s.told(s.ann, &protocol.SetPlayerHealth{Health: 50}, &protocol.ResetPlayerWeapons{},
		&protocol.Create3DTextLabel{Label: 3, Colour: 0xFFFFFFFF, Pos: at(0, 0, 2), Player: protocol.None, Vehicle: protocol.None, Text: " "},
		&protocol.GameText{Text: "a-b"})
	s.Eval(`for (const _ of [1, 2]) SendStockRPC(0, "RemoveBuilding", { model: 5, radius: 1 })`)
	s.told(s.ann, &protocol.RemoveBuilding{Model: 5, Radius: 1})

	for call, want := range map[string]string{
		`"SetPlayerHealth", { health: NaN }`:                            "finite",
		`"SetPlayerHealth", { helth: 1 }`:                               "did you mean",
		`"SetPlayerHelth"`:                                              "did you mean",
		`"Chat"`:                                                        "PlayerChat",
		`200`:                                                           "no stock RPC 200",
		`"OnFootSync"`:                                                  "SendSync",
		`"SetPlayerPos", { pos: { x: 1e9 } }`:                           "outside the world",
		`"SetPlayerSkin", { skin: 312 }`:                                "skin must be",
		`"SetPlayerSkin", { player: 1000 }`:                             "player must be",
		`"GivePlayerWeapon", { weapon: 19 }`:                            "weapon must be",
		`"SetSpawnInfo", { weapons: [0, 99] }`:                          "weapons must be",
		`"SetMapIcon", { type: 2 }`:                                     "type must be",
		`"SetGravity", { gravity: 51 }`:                                 "gravity must be",
		`"ApplyAnimation", { library: "NONE" }`:                         "no animation library",
		`"ShowMenu", { menu: 3 }`:                                       "has not been sent",
		`"ShowDialog", { style: 9 }`:                                    "style must be",
		`"PutPlayerInVehicle", { vehicle: 1, seat: 2 }`:                 "no seat 2",
		`"PlayerVehicleEvent", { vehicle: 1, event: 2, a: 1100 }`:       "does not fit",
		`"WorldVehicleAdd", { vehicle: 5, model: 399 }`:                 "model must be",
		`"WorldVehicleAdd", { vehicle: 1, model: 400 }`:                 "another model",
		`"SetAttachedObject", { create: true, model: 1337 }`:            "must not be 0",
		`"RemoveVehicleComponent", { vehicle: 1, component: 1100 }`:     "does not fit",
		`"PlayerVehicleEvent", { vehicle: 1, event: 1, a: 4 }`:          "paintjob",
		`"WorldVehicleAdd", { vehicle: 5, model: 400, paintjob: 5 }`:    "paintjob must be",
		`"AttachTrailer", { vehicle: 1, trailer: 1 }`:                   "cannot tow",
		`"WorldPlayerAdd", { player: 0 }`:                               "another than",
		`"CreateObject", { object: 1000 }`:                              "object must be from 1 to 999",
		`"CreateObject", { object: 1, materials: [{type: 1, slot:16}]}`: "slot must be",
	} {
		s.ExpectThrow(`SendStockRPC(0, `+call+`)`, want)
	}
	s.told(s.ann)
}

func TestSendStockRPCMindsThePlayersState(t *testing.T) {
	s := newScene(t, `CreateVehicle(411, 10, 0, 0, 0, 1, 1, -1); InterceptRPC("ClientCheckResponse", (id, m) => { globalThis.result = m.result })`)
	s.Eval(`SendStockRPC(0, "ClientCheck", { type: 5 })`)
	s.ann.Send(&protocol.ClientCheckResponse{Type: 5, Result: 7})
	s.Expect(`result`, "7")
	s.Eval(`PutPlayerInVehicle(1, 1, 0)`)
	s.ExpectThrow(`SendStockRPC(0, "PutPlayerInVehicle", { vehicle: 1 })`, "is taken")
	s.ann.Send(&protocol.Death{Killer: protocol.None})
	s.ExpectThrow(`SendStockRPC(1, "SetPlayerSkin", { player: 0, skin: 7 })`, "is dying")
}

func TestSendSync(t *testing.T) {
	s := newScene(t, "")
	s.Join("Cat")
	s.ann.Send(onFoot(func(m *protocol.OnFootSync) { m.Weapon, m.Keys = 24, 128 }))
	s.forget()
	s.Expect(`[SendSync(1, 0), SendSync(1, 0, { pos: { z: -50 }, weapon: 40 }), SendSync(0, 0), SendSync(1, 2), GetPlayerWeapon(0)]`, "[true,true,false,false,24]")
	got := harness.Received[protocol.RelayedOnFootSync](s.bob)
	if len(got) != 2 || got[0].Weapon != 24 || got[1].Pos != at(10, 0, -50) || got[1].Health != 100 || got[1].Keys != 0 {
		t.Errorf("Bob got %+v", got)
	}
	s.ExpectThrow(`SendSync(1, 0, { weapon: 47 })`, "weapon must be")
	s.ExpectThrow(`SendSync(1, 0, { velocity: { x: 101 } })`, "velocity")
	s.ExpectThrow(`SendSync(1, 0, { seat: 1 })`, `has no field "seat"`)
}

func TestInterceptorMistakesThrow(t *testing.T) {
	h := harness.New(t, "")
	for call, want := range map[string]string{
		`InterceptSync("Chat", f)`:                                "use InterceptRPC",
		`InterceptRPC(93, f)`:                                     `direction: "outgoing"`,
		`InterceptRPC("Chat", f, { direction: "outgoing" })`:      "PlayerChat",
		`InterceptSync(207, f, { changed: ["wepon"] })`:           "did you mean",
		`InterceptSync(207, f, { changed: "weapon" })`:            "a list",
		`InterceptSync(207, f, { where: { weapon: [300] } })`:     "where.weapon must be an integer from 0 to 255",
		`InterceptSync(207, f, { where: { pos: 1 } })`:            "pos.z",
		`InterceptSync(207, f, { were: {} })`:                     "unknown option",
		`for (let i = 0; i < 1001; i++) InterceptSync(207, f)`:    "1000 interceptors",
		`InterceptSync(207, f, { where: { keys: { least: 1 }} })`: "unknown option",
	} {
		h.ExpectThrow(`globalThis.f = () => {}; `+call, want)
	}
}

func TestEveryStockMessageCanBeIntercepted(t *testing.T) {
	h := harness.New(t, "")
	var without []string
	for spec := range protocol.All() {
		function := map[bool]string{true: "InterceptRPC", false: "InterceptSync"}[spec.Kind.RPC]
		if _, ok := h.Attempt(fmt.Sprintf(`%s(%q, (id, m) => { for (const key in m) m[key] = m[key] })`, function, spec.Name)); !ok {
			without = append(without, spec.Name)
		}
	}
	harness.Equal(t, without, "ClientJoin", "GameModeRestart", "NPCJoin", "ConnectionRejected")
	h.Spawn("Ann", at(0, 0, 0))
	h.Spawn("Bob", at(0, 0, 0)).StandAt(at(1, 0, 0))
	h.ExpectLogged(0, "Intercept")
}
