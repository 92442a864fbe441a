package ban

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"knight/internal/service/storage"
)

// tableVersion is that of the two tables below. Each row of knight_bans holds
// one entry as version 2 of the file does.
const tableVersion = 1

// The list's id is random, so that a server can tell an emptied list from another
// database. The lock's number spells "bans".
const createTables = `do $$ begin
perform pg_advisory_xact_lock(x'62616e73'::bigint);
if not exists (select from pg_tables where tablename = 'knight_ban_list' and schemaname = any(current_schemas(false))) then
  create table knight_bans (target text primary key, ban text not null);
  create table knight_ban_list (format integer not null, id text not null, revision bigint not null);
  insert into knight_ban_list values (1, md5(random()::text || clock_timestamp()::text), 0);
end if;
end $$`

// edition identifies one state of the shared list.
type edition struct {
	List     string `json:"list"`
	Revision int64  `json:"revision"`
}

// table is the ban list in PostgreSQL. Each call is one statement, so it sees
// one state of the list or makes all of its changes.
type table struct{ db *storage.Storage }

// row runs SQL that has a ? for each value.
func (t table) row(sql string, values []any, done func(row []any, err error)) {
	st, err := t.db.Compose(strings.Split(sql, "?"), values...)
	if err != nil {
		done(nil, err)
		return
	}
	t.db.One(st, func(result *storage.Result, err error) {
		if err != nil || len(result.Rows) == 0 {
			done(nil, err)
		} else {
			done(result.Rows[0], nil)
		}
	})
}

var errNoList = errors.New("the table knight_ban_list has lost its row; drop it and knight_bans, and the servers fill them again")

// check makes the tables if there are none, and refuses those of a later release.
func (t table) check(done func(error)) {
	t.row(createTables, nil, func(_ []any, err error) {
		if err != nil {
			done(err)
			return
		}
		t.row("select format from knight_ban_list", nil, func(row []any, err error) {
			if err == nil {
				err = checkVersion(row)
			}
			done(err)
		})
	})
}

func checkVersion(row []any) error {
	if row == nil {
		return errNoList
	}
	if row[0] != int64(tableVersion) {
		return fmt.Errorf("the shared ban list has format version %v, and this Knight knows only version %d; it is left as it is", row[0], tableVersion)
	}
	return nil
}

// read fetches the list, unless its edition is the known one.
func (t table) read(known edition, done func(now edition, rows string, err error)) {
	t.row(`select format, id, revision, case when id = ? and revision = ? then ''
	  else (select coalesce(string_agg(ban, ','), '') from knight_bans) end from knight_ban_list`,
		[]any{known.List, known.Revision}, func(row []any, err error) {
			if err == nil {
				err = checkVersion(row)
			}
			if err != nil {
				done(edition{}, "", err)
				return
			}
			revision, _ := row[2].(int64)
			done(edition{fmt.Sprint(row[1]), revision}, fmt.Sprint(row[3]), nil)
		})
}

func parseRows(rows string) ([]Entry, error) {
	var records []record
	if err := json.Unmarshal([]byte("["+rows+"]"), &records); err != nil {
		return nil, err
	}
	return entriesOf(records, namesVersion)
}

// write changes the list with the given id. Writers queue for its row, so they cannot deadlock.
func (t table) write(list string, changes []change, done func(error)) {
	rows := map[string]*string{}
	for _, c := range changes {
		key := "address " + c.of.String()
		if c.of.IsName() {
			key = "name " + c.of.String()
		}
		rows[key] = nil
		if c.to != nil {
			data, err := json.Marshal(recordOf(*c.to))
			if err != nil {
				done(err)
				return
			}
			rows[key] = new(string(data))
		}
	}
	data, _ := json.Marshal(rows) // strings always encode
	t.row(`with list as (update knight_ban_list set revision = revision + 1 where id = ? and format = ? returning id),
	  changes as (select key, value from list, json_each_text(cast(? as json))),
	  lifted as (delete from knight_bans where target in (select key from changes where value is null)),
	  made as (insert into knight_bans select key, value from changes where value is not null
	    on conflict (target) do update set ban = excluded.ban)
	  select id from list`,
		[]any{list, int64(tableVersion), string(data)}, func(row []any, err error) {
			if err == nil && row == nil {
				err = errors.New("the shared ban list was replaced meanwhile")
			}
			done(err)
		})
}
