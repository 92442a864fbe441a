package scripts

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

const makeCar = `
	const make = globalThis.make = (x) => CreateVehicle(411, x, 0, 3, 0, 1, 1, -1);
	globalThis.cars = () => GetVehiclesInRange(0, 0, 3, 9999).sort().join();
	const sleep = globalThis.sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
`

// expectText checks an expression whose value is a string.
func expectText(h *harness.Harness, code, want string) { h.Expect(code, strconv.Quote(want)) }

func TestABoughtCarDoesNotDouble(t *testing.T) {
	const restore = `for (const x of (await Store.get("cars")) ?? []) make(x);`
	for name, code := range map[string]string{
		"top level":      restore,
		"not awaited":    `(async () => { await sleep(20); ` + restore + ` })();`,
		"OnPlayerResume": `OnPlayerResume(async () => { ` + restore + ` });`,
	} {
		t.Run(name, func(t *testing.T) {
			h := harness.New(t, makeCar+code+`
				Command("buy", {}, async () => { make(5); await Store.set("cars", [5]); });`)
			ann := h.Spawn("Ann", geom.Vec3{Z: 3})
			ann.Send(&protocol.Command{Text: "/buy"})
			h.Net.Run(time.Second)
			h.Eval(`SetVehiclePos(1, 40, 0, 3); SetVehicleHealth(1, 600); make(9)`)
			h.Net.Run(time.Second)
			for range 3 {
				ann.Forget()
				h.Reload()
				h.Net.Run(time.Second)
				expectText(h, `[cars(), GetVehiclePos(1).x, GetVehicleHealth(1)].join(" ")`, "1,2 40 600")
				harness.Equal(t, entityMessages(ann))
			}
		})
	}
}

// entityMessages names the RPCs that a bot has received, except the clock and the scores.
func entityMessages(b *harness.Bot) (names []string) {
	for _, frame := range b.Frames() {
		if frame.Kind.RPC && frame.Kind.ID != 60 && frame.Kind.ID != 155 {
			names = append(names, fmt.Sprint(frame.Kind))
		}
	}
	return names
}

// everyKind makes and sets up one entity of each kind, and returns their ids.
const everyKind = `
	const set = (id, fn) => { fn(id); return id; };
	const everyKind = globalThis.everyKind = (text) => JSON.stringify([
		set(CreateVehicle(411, 5, 0, 3, 0, -1, -1, -1), (id) => { SetVehicleNumberPlate(id, text); ChangeVehicleColor(id, -1, -1); }),
		set(CreateObject(1000, 1, 0, 3, 0, 0, 0), (id) => SetObjectMaterialText(id, text)),
		CreatePlayerObject(0, 1000, 1, 0, 3, 0, 0, 0),
		set(CreateActor(7, 2, 0, 3, 0), (id) => SetActorHealth(id, text.length)),
		CreatePickup(1240, 1, 9, 0, 3),
		set(Create3DTextLabel("", -1, 3, 0, 3, 50, 0), (id) => Update3DTextLabelText(id, -1, text)),
		CreatePlayer3DTextLabel(0, "mine", -1, 3, 0, 3, 50),
		set(GangZoneCreate(0, 0, 9, 9), (id) => GangZoneShowForAll(id, text.length)),
		set(TextDrawCreate(1, 1, "_"), (id) => { TextDrawFont(id, 2); TextDrawSetString(id, text); TextDrawShowForAll(id); }),
		set(CreatePlayerTextDraw(0, 1, 1, "_"), (id) => { PlayerTextDrawSetString(0, id, text); PlayerTextDrawShow(0, id); }),
		set(CreateMenu("shop", 1, 1, 1, 100, 0), (id) => { AddMenuItem(id, 0, text); ShowMenuForPlayer(id, 0); }),
		set(CreateDynamicObject(1000, 1, 0, 3, 0, 0, 0), (id) => SetDynamicObjectMaterialText(id, 0, text)),
		CreateDynamicObject(1000, 1, 0, 3, 0, 0, 0, -1, -1, 0),
		CreateDynamicPickup(1240, 1, 19, 0, 3),
		CreateDynamicCP(30, 0, 3, 1),
		CreateDynamicRaceCP(0, 40, 0, 3, 0, 0, 0, 1),
		CreateDynamicMapIcon(5, 0, 3, 31, 0),
		set(CreateDynamic3DTextLabel("", -1, 3, 0, 3, 50), (id) => UpdateDynamic3DTextLabelText(id, -1, text)),
		CreateDynamicSphere(0, 0, 3, 9),
		CreateDynamicPolygon([0, 0, 9, 0, 9, 9]),
	]);
`

func TestALoadTakesOverEveryKindThatPlayMade(t *testing.T) {
	for _, call := range []string{`everyKind("sold")`, `system.keyed("all", () => everyKind("sold"))`} {
		h := harness.New(t, everyKind)
		h.AllowErrors()
		ann := h.Spawn("Ann", geom.Vec3{Z: 3})
		ids := h.Eval(call)
		h.Net.Run(2 * time.Second)
		ann.Forget()

		// A load that fails gives them back as they were.
		h.Save(everyKind + `everyKind("broken"); throw 1;`)
		h.Net.Run(2 * time.Second)
		h.Expect(`GetActorHealth(0)`, "4")
		for range 2 {
			h.Save(everyKind + `globalThis.ids = ` + call)
			h.Net.Run(2 * time.Second)
			h.Expect(`ids`, ids)
		}
		harness.Equal(t, entityMessages(ann))
		h.ExpectLogged(2, "gamemode reloaded", "kept=20 made=0 destroyed=0")

		h.Save("")
		h.ExpectLogged(1, "gamemode reloaded", "kept=0 made=0 destroyed=20")
	}
}

func TestATakenOverCarKeepsWhatPlayDid(t *testing.T) {
	const parked = makeCar + `globalThis.parked = () => { const id = make(5); SetVehicleHealth(id, 900); return id; };`
	h := harness.New(t, parked)
	h.Eval(`SetVehicleVirtualWorld(parked(), 4)`)
	h.Settle()
	h.Eval(`SetVehicleHealth(1, 500)`)
	h.Save(parked + `SetVehicleZAngle(parked(), 90)`)
	expectText(h, `[GetVehicleHealth(1), GetVehicleVirtualWorld(1), Math.round(GetVehicleZAngle(1))].join()`, "500,4,90")
}

func TestKeyedKeepsACarThatHasMoved(t *testing.T) {
	h := harness.New(t, makeCar)
	expectText(h, `[1, 2].map((x) => system.keyed("a", () => make(x))).join()`, "1,1")
	h.Eval(`system.keyed("b", () => make(1))`)
	h.Save(makeCar + `globalThis.ids = ["a", "c"].map((key) => system.keyed(key, () => make(1))).join()`)
	expectText(h, `ids + " " + cars()`, "1,3 1,2,3")
	h.Save(makeCar + `system.keyed("c", () => make(70))`)
	expectText(h, `cars()`, "2,3")
	h.ExpectLogged(1, "kept=2 made=0 destroyed=1")

	h.Console("gmx")
	h.Net.Run(time.Second)
	expectText(h, `[cars(), GetVehiclePos(1).x, system.keyed("b", () => "again")].join()`, "1,70,again")
}

func TestAKeyLastsWhileAnyOfItsEntitiesDoes(t *testing.T) {
	const house = makeCar + `
		globalThis.house = () => JSON.stringify(system.keyed("house", () => ({
			cars: [make(1), system.keyed("van", () => make(2))], more: { skin: AddPlayerClass(7, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0), name: "villa" },
		})));
		house();`
	const want = `{"cars":[1,2],"more":{"skin":0,"name":"villa"}}`
	h := harness.New(t, house)
	h.Eval(`system.keyed("house", () => 0).cars.length = 0; DestroyVehicle(1)`)
	h.Reload()
	expectText(h, `house() + cars() + system.keyed("van", () => 0)`, want+"22")
	if n := h.World.ServerVars.Game.ClassCount; n != 1 {
		t.Errorf("there are %d classes, want 1", n)
	}
	h.Eval(`DestroyVehicle(2); make(8)`)
	h.Expect(`system.keyed("van", () => make(3))`, "2")
}

func TestKeyedAndPlainCallsGetAnEntityEach(t *testing.T) {
	h := harness.New(t, makeCar+`make(1)`)
	h.Save(makeCar + `system.keyed("a", () => make(1))`)
	h.Save(makeCar + `globalThis.ids = [make(1), system.keyed("a", () => make(1))].join()`)
	expectText(h, `ids`, "1,2")
	h.ExpectLogged(2, "destroyed=0")
}

func TestAKeyedRunThatFailsIsUndone(t *testing.T) {
	h := harness.New(t, makeCar)
	h.AllowErrors()
	h.ExpectThrow(`system.keyed("a", () => { make(1); system.keyed("b", () => make(2)); throw new Error("no luck"); })`, "no luck")
	h.ExpectThrow(`system.keyed("a", () => ({ id: make(1), drive() {} }))`, "result.drive is a function")
	h.ExpectThrow(`system.keyed("a", () => [make(1), system.keyed("a", () => 0)])`, `"a" asks for the same key`)
	h.ExpectThrow(`system.keyed("a", 5)`, "handler", "a function")
	expectText(h, `cars()`, "")

	h.Eval(`make(1)`)
	h.Save(makeCar + `try { system.keyed("a", () => { make(1); make(2); throw 1; }); } catch {}`)
	h.Save(makeCar + `system.keyed("a", () => ({ broken: make(3) })); throw 1;`)
	expectText(h, `cars()`, "1")
	h.Save(makeCar + `globalThis.id = system.keyed("a", () => make(4));`)
	expectText(h, `id + " " + cars()`, "2 1,2")
}

func TestKeyedTakesAnAsyncFunction(t *testing.T) {
	const slow = makeCar + `
		globalThis.slow = (key, ms, fails) => system.keyed(key, async () => {
			const first = make(1);
			await sleep(ms);
			if (fails) throw new Error("no luck");
			return [first, make(2)];
		}).then((ids) => Log("got", ids.join()), (e) => Log("failed", e.message));`
	h := harness.New(t, slow)
	h.Eval(`slow("a", 10); slow("a", 10); slow("fails", 20, true); slow("cut off", 60000); 0`)
	h.Settle()
	h.ExpectLogged(2, "got 1,4")
	h.ExpectLogged(1, "failed no luck")
	h.Save(slow + `await slow("a", 10);`)
	h.ExpectLogged(3, "got 1,4")
	expectText(h, `cars()`, "1,4")
}

func TestAPlayersKeyEndsWhenTheyLeave(t *testing.T) {
	h := harness.New(t, `OnPlayerConnect((id) => system.keyed("hint", () => { Log("made"); return CreatePlayerTextDraw(id, 1, 1, "hi"); }));`)
	for range 2 {
		ann := h.Join("Ann")
		h.Reload()
		ann.Close()
		h.Net.Run(time.Second)
	}
	h.ExpectLogged(2, "INF made")
	h.ExpectLogged(2, "kept=1 made=0 destroyed=0")
	harness.Equal(t, h.Leftovers())
}
