create table visits (id integer primary key, day date, at timestamp, tz timestamptz);
create index visits_day on visits (day);
create index visits_at on visits (at);
