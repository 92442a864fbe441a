package scripts

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

func expectTrue(h *harness.Harness, truths ...string) {
	for _, truth := range truths {
		h.Expect(truth, "true")
	}
}

func TestInstancesComeBackWithTheNewClass(t *testing.T) {
	const script = `
		globalThis.made = 0;
		const s = globalThis.s = system.state("s", () => ({}));
		class Car {
			static first = new Car({ fuel: 1 });
			static #wheels = 4;
			#fuel = 50;
			twice = this.#fuel * 2;
			honk = () => "honk VERSION " + this.#fuel;
			NEW
			constructor({ fuel }) { made++; this.#fuel = fuel; this.self = this }
			get #half() { return this.#fuel / 2 }
			set #half(v) { this.#fuel = v * 2 }
			#describe() { return [VERSION, this.#half, Car.#wheels] }
			show() { return this.#describe() }
			fill(v) { this.#half = v }
			static is(o) { return #fuel in o }
		}
		const Owned = (Base) => class extends Base { #owner; own(o) { this.#owner = o } owner() { return this.#owner } };
		class Truck extends Owned(Car) { #fuel = "diesel"; #base() { return super.show() } show() { return [this.#fuel, ...this.#base()] } }
		class Bag extends Map { label = "b"; total() { return this.size * VERSION } }
		class List extends Array { last() { return this.at(-1) } }
		class Fault extends Error { code = 3 }
		class Day extends Date {}
		function Old(x) { this.x = x }
		Old.prototype.get = function () { return this.x * VERSION };
		const LATE = 9;
		Object.assign(globalThis, { Car, Truck, Bag, List, Fault, Day, Old });`
	version := func(n, fields string) string { return strings.NewReplacer("VERSION", n, "NEW", fields).Replace(script) }
	h := harness.New(t, version("1", ""))
	h.Eval(`s.car = new Car({ fuel: 10 }); s.truck = new Truck({ fuel: 20 }); s.truck.own(s.car); s.bag = new Bag([[s.car, s.truck]]); s.bag.label = "c";
		s.list = List.of(1, 2); s.fault = new Fault("m"); s.day = new Day(5); s.old = new Old(4); 0`)
	// Private members behave as the language says.
	expectTrue(h, `(() => { const c = Object.freeze(new Car({ fuel: 1 })); c.fill(4); return c.show()[1] === 4 })()`,
		`!Car.is({}) && !Car.is(Object.create(s.car)) && Car.name === "Car" && Truck.name === "Truck"`)
	h.Expect(`[Reflect.ownKeys(s.car), Reflect.ownKeys(Car.prototype)]`, `[["twice","honk","self"],["constructor","show","fill"]]`)
	h.ExpectThrow(`Car.prototype.fill.call({}, 1)`, "TypeError")

	h.Reload()
	h.Save(version("2", `#log = [LATE].join(); seats = LATE; log() { return this.#log } #most = LATE; most() { return this.#most }`))
	h.Expect(`[made, s.car.show(), s.truck.show(), s.car.twice, s.truck.honk(), s.car.seats, s.truck.most(), s.car.log()]`,
		`[1,[2,5,4],["diesel",2,10,4],100,"honk 2 20",9,9,"9"]`)
	h.Expect(`[s.bag.total(), s.bag.label, s.list.last(), s.fault.message, s.fault.code, s.day.getTime(), s.old.get()]`, `[2,"c",2,"m",3,5,8]`)
	expectTrue(h, `s.truck instanceof Truck && Car.is(s.truck) && s.truck.owner() === s.car && s.car.self === s.car && s.bag.get(s.car) === s.truck`,
		`s.fault instanceof Fault && s.day instanceof Day && Array.isArray(s.list)`)
	h.ExpectLogged(0, "WRN")
}

func TestClassesAreFoundByNameAndFile(t *testing.T) {
	item := func(answer string) string {
		return `export class Item { static make() { return new Item() } from() { return "` + answer + `" } }`
	}
	const rest = `globalThis.s = system.state("s", () => ({ a: A.make(), b: B.make() }));`
	const a, b = `import { Item as A } from "./a";`, `import { Item as B } from "./b";`
	h := harness.New(t, a+b+rest, withModules(map[string]string{"a.js": item("a"), "b.ts": item("b")}))
	h.Save(b + a + rest) // the bundler renames the other one
	h.Expect(`[s.a.from(), s.b.from()]`, `["a","b"]`)

	h.Eval(`delete s.b`)
	h.Write("c.js", item("c"))
	h.Save(`import { Item } from "./c"; globalThis.early = system.state("s", () => ({})).a.from(); Item.make();`)
	h.Expect(`early`, `"c"`)
	h.ExpectLogged(0, "WRN")
}

func TestInstancesOutliveAMissingClass(t *testing.T) {
	const state = `globalThis.mine = system.playerState("mine", () => ({}));`
	const class = `class Purse { #coins = 0; size = 1; add() { return ++this.#coins } } globalThis.Purse = Purse;`
	h := harness.New(t, state+class)
	h.AllowErrors()
	h.Join("Ann")
	h.Eval(`mine(0).purse = new Purse(); mine(0).purse.add()`)
	h.Save(state + class + `mine(0).purse.add(); throw 1`)
	h.Save(state)
	h.ExpectLogged(1, "not declared", "Purse")
	h.Expect(`[mine(0).purse.size, typeof mine(0).purse.add]`, `[1,"undefined"]`)
	h.Save(state + class)
	h.Expect(`mine(0).purse.add()`, `2`)
}

func TestReloadLeavesOutWhatCannotBeKept(t *testing.T) {
	h := harness.New(t, `
		globalThis.s = system.state("s", () => ({ kept: 0 }));
		globalThis.mine = system.playerState("mine", () => ({}));`)
	h.Join("Ann")
	for _, c := range [][3]string{
		{`s.x = { list: [0, () => {}, 2] }`, `system.state("s").x.list[1] is a function`, `s.x.list.join() === "0,,2"`},
		{`s.x = new Map([["k", new WeakMap()], [1, 2]])`, `.x.get("k") is a WeakMap`, `s.x.size === 1`},
		{`s.x = { "a b": Promise.resolve() }`, `.x["a b"] is a Promise`, `!("a b" in s.x)`},
		{`s.x = OnPlayerSpawn(() => {})`, `.x is an instance of Handle`, `!("x" in s)`},
		{`s.x = Object.assign(Object.create({ f() {} }), { n: 1 })`, `only the public fields`, `s.x.n === 1`},
		{`s.x = { get bad() { throw 1 }, n: 1 }`, `.x.bad is a getter that throws`, `s.x.n === 1`},
		{`s.x = { get again() { return this.again }, n: 1 }`, `.x.again is a getter`, `s.x.n === 1`},
		{`const next = () => ({ get next() { return next() } }); s.x = next()`, `.next is a getter`, `"next" in s.x`},
		{`s.x = null; mine(0).f = Symbol()`, `system.playerState("mine")(0).f is a symbol`, `!("f" in mine(0))`},
	} {
		h.Eval(c[0] + "; s.kept++")
		h.Reload()
		h.ExpectLogged(1, "leaves out", c[1])
		h.Expect(c[2], "true")
	}
	h.Expect(`[s.kept, IsPlayerConnected(0)]`, `[9,true]`)
}

func TestReloadKeepsALongLinkedList(t *testing.T) {
	h := harness.New(t, `globalThis.s = system.state("s", () => ({}));`)
	h.Eval(`for (let i = 0; i < 12000; i++) s.list = { next: [s.list], i }; 0`)
	h.Reload()
	h.Expect(`(() => { let n = 0; for (let at = s.list; at; at = at.next[0]) n++; return n })()`, `12000`)
}

func TestStateIsCopiedOnceAfterSystemStop(t *testing.T) {
	h := harness.New(t, `
		globalThis.s = system.state("s", () => ({ get probe() { Log("was read"); return 1 } }));
		system.stop(() => { s.stopped = true });`)
	h.Reload()
	h.ExpectLogged(1, "was read")
	h.Expect(`s.stopped`, "true")
}

func TestTwoFilesThatUseOneKey(t *testing.T) {
	h := harness.New(t, `import "./bank"; import "./shop"; import "./reader";`, withModules(map[string]string{
		"bank.js": `globalThis.bank = system.state("data", () => ({ rate: 1 })); system.state("data", () => ({}));
			globalThis.account = system.playerState("p", () => ({ coins: 2 }));`,
		"shop.js": `globalThis.shop = system.state("data", () => ({ rate: 5, stock: 3 }));
			globalThis.cart = system.playerState("p", () => ({ items: 4 }));`,
		"reader.js": `globalThis.read = () => system.state("data", () => { throw new Error("bank.js makes it") });`,
	}))
	h.Join("Ann")
	h.ExpectLogged(1, "shop.js:1", `system.state("data") is also used at bank.js:1`)
	h.ExpectLogged(1, "shop.js:2", `system.playerState("p") is also used at bank.js:2`)
	for range 2 {
		h.Expect(`[bank === shop, read(), account(0) === cart(0), cart(0)]`, `[true,{"rate":1,"stock":3},true,{"coins":2,"items":4}]`)
		h.Reload()
	}
}

func TestTwoFilesThatUseOneKeyThroughAHelper(t *testing.T) {
	const imports = `import { kept, each, round } from "./helper";`
	h := harness.New(t, `import "./bank"; import "./shop";`, withModules(map[string]string{
		"helper.js": `export const kept = (key, defaults) => system.state(key, () => ({ ...defaults }));
			export const each = (key, initial) => system.playerState(key, initial);
			export const round = () => system.state("round", () => ({ calls: globalThis.calls = (globalThis.calls ?? 0) + 1 }));`,
		"bank.js": imports + `globalThis.bank = kept("data", { rate: 1 }); each("p", () => ({ coins: 2 }))
			round(); Log("round");`,
		"shop.js": imports + `const KEY = 'data'; kept(KEY, { stock: 3 }); globalThis.cart = each("p", () => ({ items: 4 }));
			round(); Log("round");`,
	}))
	h.Join("Ann")
	h.ExpectLogged(1, "shop.js:1", `system.state("data") is also used at bank.js:1`)
	h.ExpectLogged(1, "shop.js:1", `system.playerState("p") is also used at bank.js:1`)
	// The helper's own key is exported from one file, however many call it.
	h.ExpectLogged(0, `system.state("round") is also`)
	h.Expect(`[bank, cart(0).items, calls]`, `[{"rate":1,"stock":3},4,1]`)
}

// Large state is built in the next version while it is copied.
func TestLargeStateSurvivesAFailedLoad(t *testing.T) {
	const script = `
		class Car { #id; constructor(id) { this.#id = id } id() { return this.#id } }
		globalThis.s = system.state("s", () => {
			const s = { shared: {}, cars: [] };
			for (let i = 0; i < 1500; i++) s.cars.push({ car: new Car(i), tags: new Set([s.shared]), list: [i], root: i % 2 ? s : null });
			return s;
		});`
	h := harness.New(t, script)
	h.AllowErrors()
	h.Eval(`s.shared.mark = 1`)
	for _, end := range []string{`s.cars[0].list.push(1); s.shared.mark++; throw 1`, ``} {
		h.Save(script + end)
		h.Expect(`s.shared.mark === 1 && s.cars.length === 1500 &&
			s.cars.every((c, i) => c.car.id() === i && c.tags.has(s.shared) && c.list.join() == i && c.root === (i % 2 ? s : null))`, "true")
	}
}

// The bundler moves private members. Code in eval is not bundled, so it shows what is right.
func TestPrivateMembersBehaveAsWithoutTheBundler(t *testing.T) {
	var script strings.Builder
	cases := []string{
		`class A { #a = 1; #b = this.#a + 1; f(o) { [this.#a, { x: this.#b }] = [5, { x: 6 }]; this.#a ||= 9; this.#b **= 2; return [this.#a++, o?.#b, this.#b] } } return new A().f(null)`,
		`class A { *#g() { yield this.#n } #n = 3; async #h() {} f() { return [...this.#g(), this.#g.name, this.#h() instanceof Promise] } } return new A().f()`,
		`class A { #x = 1; inner() { class B { #y = 2; #x = 7; sum(a) { return [this.#x + this.#y, #x in a, B.name] } } return new B().sum(this) } } return new A().inner()`,
		`class A { #x = 1; static B = class { #y = 2; f(a) { return a.#x + this.#y } } } return [new A.B().f(new A()), A.B.name]`,
		`const o = { K: class { #x } }; let v; v = class { #x }; return [o.K.name, v.name, (class { #x }).name, Object.getPrototypeOf(v) === Function.prototype]`,
		`const make = () => class { #x; static has(o) { return #x in o } }; const A = make(), B = make(); return [A.has(new A()), A.has(new B())]`,
		`class Base {} class A extends Base { static #n = 0; #id = ++A.#n; id() { return this.#id } } return [new A().id(), new A().id()]`,
		`function f() { return class extends this.Base { #x = 4; x() { return this.#x } } } return new (f.call({ Base: Object }))().x()`,
		`const order = []; class A { a = order.push("a"); #b = order.push("b"); c = order.push("c"); static d = order.push("d") } new A(); return order`,
		`switch (1) { case 1: class A { #é = 1; "a b" = 2; 3 = 4; get #v() { return this.#é } v() { return this.#v } } return [new A(), new A().v()] }`,
	}
	for _, code := range cases {
		script.WriteString("(globalThis.cases ??= []).push(() => {" + code + "});\n")
	}
	h := harness.New(t, script.String())
	for i, code := range cases {
		h.Expect("cases["+strconv.Itoa(i)+"]()", h.Eval("(() => {"+code+"})()"))
	}
}

func TestATimerIDInStateCancelsNoLaterTimer(t *testing.T) {
	h := harness.New(t, `
		const s = system.state("s", () => ({}));
		const fresh = setTimeout(() => Log("it ran"), 1000);
		clearTimeout(s.timer);
		s.timer = fresh;`)
	h.Reload()
	h.Net.Run(2 * time.Second)
	h.ExpectLogged(1, "it ran")
}
