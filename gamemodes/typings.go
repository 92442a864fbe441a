package gamemodes

import _ "embed" // for the declarations

var (
	//go:embed knight.d.ts
	apiTypings string
	//go:embed knight-test.d.ts
	testTypings string
)

// Typings returns the TypeScript declarations of the script API, followed by
// those for tests.
func Typings() string { return apiTypings + "\n" + testTypings }
