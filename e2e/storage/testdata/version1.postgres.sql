-- A PostgreSQL database of format version 1, with what version1.db holds. Never change either.
create table knight_meta (name text primary key, value text not null);
create table knight_store (key text collate "C" not null primary key, value bytea not null);
create table knight_migrations (number bigint primary key, name text not null, sha256 text not null,
  applied timestamp not null default current_timestamp);
create table users (name text primary key, money bigint not null default 0 check (money >= 0));
insert into knight_meta values ('format', '1');
insert into knight_migrations values (1, '1_tables.sql', '1aa6d302151467da1b9cab2b997019396593bdd670b1893efd924a1b30a92b10', '2026-12-25 17:02:48');
insert into users values ('Ann', 1152921504606846976);
insert into knight_store values
  ('v00', '\x0174'),
  ('v01', '\x016909'),
  ('v02', '\x01698080808080808020'),
  ('v03', '\x01640000000000000080'),
  ('v04', '\x0164010000000000f87f'),
  ('v05', '\x01649a9999999999b93f'),
  ('v06', '\x016209400000000000000000'),
  ('v07', '\x016d01ff'),
  ('v08', '\x017309d096c3a9f09f988000'),
  ('v09', '\x01770c680061006c006600200000d8'),
  ('v10', '\x014103756e66'),
  ('v11', '\x0148030301306902013269060565787472616902'),
  ('v12', '\x014f03067368617265644f01016e690205616761696e72010473656c667200'),
  ('v13', '\x014e00'),
  ('v14', '\x014d014f01016e6902530269027201'),
  ('v15', '\x014469f6a1abfef962'),
  ('v16', '\x01527302612b73026769'),
  ('v17', '\x01450a52616e67654572726f7273036661720104636f6465690e'),
  ('v18', '\x014103420401020304560b55696e743136417272617972016904690256084461746156696577720169026906');
