package config

// Rcon is the [rcon] section.
type Rcon struct {
	Password       string `key:"password" codepage:"true" doc:"What admins log in with. It travels unencrypted. Empty turns RCON off."`
	Query          bool   `key:"query" default:"true" doc:"Also take commands from remote tools, which send them as queries to the game's port. Without it, admins must be in the game."`
	TriesPerMinute int    `key:"tries_per_minute" default:"5" range:"1.." doc:"Wrong passwords from one address in a minute, loopback included. Past that, even the right one is refused."`
}
