// Package mods tests client mods against a whole server.
package mods
