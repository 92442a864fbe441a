package storage

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/pgtest"
	"knight/internal/dev/testfile"
)

func TestPostgres(t *testing.T) {
	pg := pgtest.New(t)
	t.Run("dump", func(t *testing.T) {
		s := newDatabase(t, pg.URL()).start("", "1_dump.sql", testfile.Read(t, "testdata/pg-dump.sql"), "2.sql", "insert into accounts (name) values ('Cy')")
		s.run(dumpedRows + `is(await DB.one~select twice(2)~, { twice: 4 }); await Store.set("a", 1); is(await DB.query~select * from empty~, [])`)
	})
	t.Run("settings", func(t *testing.T) {
		harness.Must(t, pgtest.Exec(pg.URL(), `alter role knight set bytea_output = escape; alter role knight set timezone = 'Asia/Tokyo';
alter role knight set standard_conforming_strings = off; alter role knight set synchronous_commit = off;
alter database postgres set extra_float_digits = -5; alter database postgres set datestyle = 'German, DMY';
alter database postgres set intervalstyle = iso_8601; alter database postgres set transform_null_equals = on`))
		t.Setenv("PGTZ", "America/New_York")
		t.Setenv("PGOPTIONS", "-c array_nulls=off -c TimeZone=Europe/Kyiv -c client_encoding=WIN1251")
		const check = `is(await db.one~select ${bytes} as bytes, cast(${1 / 3} as float8) as third, cast(${at} as timestamp) as at, date '01/02/2024' as day,
  length('\\n') as two, interval '1 day' as span, 1 = null as unknown, ('{NULL}'::text[])[1] as item, length(${"é"}) as one, current_setting('synchronous_commit') as sync~,
  { bytes, third: 1 / 3, at, day: new Date("2024-01-02"), two: 2, span: "1 day", unknown: null, item: null, one: 1, sync: "on" })`
		// Each connection sends its settings in another order.
		for range 4 {
			newDatabase(t, pg.FreshURL(t)).start("", "1.sql", "set timezone = 'Asia/Tokyo'; set bytea_output = escape").run(`
const bytes = new Uint8Array([0, 92, 255]), at = new Date("2024-03-05T01:02:03Z"), check = async (db) => { ` + check + ` };
await check(DB);
await DB.transaction(check);
await Store.set("a", bytes);
is(await Store.get("a"), bytes);`)
		}
	})
}
