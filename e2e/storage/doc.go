// Package storage holds whole-server tests of saves that meet an outage, a reload or a stop.
package storage
