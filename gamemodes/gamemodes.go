// Package gamemodes embeds what knightd takes from this folder: the default
// gamemode, and the declarations for editors.
package gamemodes

import "embed"

// Files has the folder "default", which knightd runs when no gamemode is named.
//
//go:embed default/main.js
var Files embed.FS
