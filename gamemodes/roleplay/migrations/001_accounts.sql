create table accounts (
  name text primary key, -- in lower case
  hash text not null,
  logins bigint not null default 0,
  money bigint not null check (money >= 0),
  x double precision not null,
  y double precision not null,
  z double precision not null,
  angle double precision not null
);

create table cars (
  owner text not null references accounts (name),
  model integer not null,
  primary key (owner, model)
);
