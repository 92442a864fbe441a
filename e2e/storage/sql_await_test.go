package storage

import (
	"fmt"
	"testing"
)

const accounts = `create table accounts (name text primary key, money integer); insert into accounts values ('a', 100), ('b', 100);`

const transfers = `
globalThis.balances = () => cells(DB.query~select money from accounts order by name~);
globalThis.add = (db, name, n) => db.exec~update accounts set money = money + ${n} where name = ${name}~;
globalThis.reset = () => DB.exec~update accounts set money = 100~;`

func forgottenAwait(_ *testing.T, d database) {
	s := d.start("", "1.sql", accounts)
	s.AllowErrors()
	s.run(transfers)
	for _, body := range []string{
		`[1].forEach(async () => { await add(tx, "b", 50); await add(tx, "a", -50); })`,
		`[1].forEach(async () => { await add(DB, "b", 50); await add(DB, "a", -50); })`,
		`[1].forEach(async () => { await add(DB, "b", 50); await Store.set("a", 50); })`,
		`[1].forEach(async () => { await add(DB, "b", 50); await sleep(3000); await add(DB, "a", -50); })`,
		`[1].forEach(async () => { await add(tx, "b", 50); throw new Error("no money"); })`,
		`[1].forEach(async () => { await add(tx, "b", 50); throw new Error("no money"); }); await sleep(20)`,
		`[1].forEach(async () => { await DB.transaction(() => add(DB, "b", 50)); await add(DB, "a", -50); })`,
		`add(tx, "b", 50).then(() => add(tx, "a", -50))`,
		`await add(tx, "b", 50); (async () => { await sleep(300); await add(tx, "a", -50); })()`,
		`await add(tx, "b", 50); sleep(300).then(() => add(tx, "a", -50))`,
		`await DB.transaction((inner) => { add(inner, "b", 50).then(() => add(tx, "a", -50)); })`,
	} {
		s.run(fmt.Sprintf(`await fails(() => DB.transaction(async (tx) => { %s; }), "aborted", "rolled back", "an await is missing");
await sleep(3500);
is([await balances(), await Store.get("a")], ["100,100", null]);`, body))
	}
	s.run(`await fails(() => Store.update("a", () => { add(DB, "b", 50).then(() => add(DB, "a", -50)); return 1; }), "an await is missing");
is([await balances(), await Store.get("a")], ["100,100", null]);`)
}

func harmlessLeftovers(_ *testing.T, d database) {
	s := d.start("", "1.sql", accounts)
	s.run(transfers)
	for body, limit := range map[string]int{
		`add(tx, "b", 50); add(tx, "a", -50)`:                                                                     100,
		`add(tx, "b", 50).catch(() => {}); await add(tx, "a", -50).catch(() => {})`:                               100,
		`[["a", -50], ["b", 50]].forEach(async ([name, n]) => { await add(tx, name, n); })`:                       100,
		`await Promise.all([1].map(async () => { await add(tx, "b", 50); await add(tx, "a", -50); }))`:            100,
		`await (async () => { await add(tx, "b", 50); throw 1; })().catch(() => add(tx, "a", -50))`:               100,
		`await add(tx, "b", 50); await add(tx, "a", -50); setTimeout(() => Store.set("timer", 1), 5000)`:          100,
		`await add(DB, "b", 50); await add(DB, "a", -50); (async () => { await sleep(5000); })()`:                 100,
		`await add(tx, "b", 50); await add(tx, "a", -50); (async () => { await sleep(5000); })()`:                 1100,
		`await add(tx, "b", 50); await add(tx, "a", -50); (async () => { await sleep(9); Store.set("k", 1); })()`: 100,
	} {
		s.run(fmt.Sprintf(`await reset();
const began = Date.now();
await DB.transaction(async (tx) => { %s; });
is([await balances(), Date.now() - began < %d], ["50,150", true]);`, body, limit))
	}
	s.run(`is(await Store.get("k"), 1)`)
}
