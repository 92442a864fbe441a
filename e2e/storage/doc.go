// Package storage tests Store, DB and migrations on SQLite and on PostgreSQL, and saves
// that meet an outage, a reload or a stop.
package storage
