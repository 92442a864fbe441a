// Package sql tests DB and migrations on a whole server, with SQLite and with PostgreSQL.
package sql
