// Package moonloader embeds the Lua that knightd needs to write and run a mod.
package moonloader

import "embed"

// Files has the module "knight", and in "standin" the stand-in for MoonLoader.
//
//go:embed knight standin
var Files embed.FS
