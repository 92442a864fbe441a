// Command knightd is a SA-MP server that runs JavaScript gamemodes.
package main

import "knight"

// version is set by the linker, in packaging/build and the Dockerfile.
var version string

func main() { knight.Main(knight.Version(version)) }
