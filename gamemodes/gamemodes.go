// Package gamemodes embeds the example gamemodes.
package gamemodes

import "embed"

// Files has a folder for each gamemode.
//
//go:embed */*.js
var Files embed.FS
