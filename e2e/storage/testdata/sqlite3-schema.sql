CREATE TABLE accounts (id integer primary key autoincrement, name text not null unique, note text, photo blob);
CREATE TABLE sqlite_sequence(name,seq);
CREATE TABLE cars (owner integer references accounts on delete cascade, model integer);
CREATE INDEX cars_owner on cars (owner);
CREATE VIEW owners as select name, model from accounts join cars on owner = id
/* owners(name,model) */;
CREATE TRIGGER first_car after insert on accounts begin insert into cars values (new.id, case when new.name = 'x' then 1 else 400 end); end;
