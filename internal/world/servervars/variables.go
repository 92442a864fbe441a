package servervars

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"knight/internal/text/codepage"
)

// variables gives v under the names of SA-MP's server.cfg.
func (s *Vars) variables(v *Values) map[string]any {
	c := &s.config
	return map[string]any{
		"hostname": v.Hostname, "gamemodetext": v.ModeText, "mapname": v.MapName, "language": v.Language,
		"weburl": v.WebURL, "password": v.Password, "rcon": v.RconPassword != "", "version": Version,
		"weather": int(v.Game.Weather), "gravity": v.Game.Gravity, "worldtime": v.worldTime(),
		"lagcomp": v.lagComp(), "lagcompmode": int(v.Game.LagComp),
		"onfoot_rate": int(v.Game.OnFootRate), "incar_rate": int(v.Game.InCarRate), "weapon_rate": int(v.Game.FiringRate),
		"bind": c.Server.Bind.String(), "port": c.Server.Port, "maxplayers": c.Server.MaxPlayers, "gamemode0": c.Server.Gamemode,
		"stream_distance": c.Game.StreamDistance, "stream_rate": int(c.Game.StreamInterval.Milliseconds()),
		"query": true, "announce": c.Browser.Announce,
		"messageslimit": c.Limits.MessagesPerSecond,
	}
}

// changeable are the keys of the settings file whose values can change at run time.
var changeable = map[string]string{
	"server.name": "hostname", "server.language": "language", "server.password": "password",
	"browser.map_name": "mapname", "browser.website": "weburl",
}

// Codepage is that of the texts for server browsers, and of the passwords.
func (s *Vars) Codepage() *codepage.Page { return s.config.Server.Codepage }

// VariableNames returns SA-MP's names, sorted.
func (s *Vars) VariableNames() []string { return slices.Sorted(maps.Keys(s.variables(&s.Values))) }

// Variable returns a string, an int, a float32 or a bool by its name in SA-MP
// or its key in the settings file. A duration is in milliseconds.
func (s *Vars) Variable(v *Values, name string) (any, bool) {
	name = strings.ToLower(name)
	if name == "rcon.password" {
		return nil, false
	}
	if alias, ok := changeable[name]; ok {
		name = alias
	}
	if value, ok := s.variables(v)[name]; ok {
		return value, true
	}
	value, ok := s.config.Get(name)
	switch value := value.(type) {
	case time.Duration:
		return int(value.Milliseconds()), true
	case interface{ Name() string }:
		return value.Name(), true
	case fmt.Stringer:
		return strings.ToLower(value.String()), true
	}
	return value, ok
}
