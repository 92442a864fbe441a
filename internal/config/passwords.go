package config

// Passwords is the [passwords] section.
type Passwords struct {
	Memory   int `key:"memory" default:"19MiB" kind:"size" range:"8KiB..256MiB" doc:"How much memory one new argon2id hash takes. Older hashes keep working when this changes."`
	Passes   int `key:"passes" default:"2" range:"1..10" doc:"How many passes the hash makes over that memory."`
	Parallel int `key:"parallel" default:"0" range:"0..64" doc:"How many passwords are hashed at once. 0 is half of the machine's cores, from 1 to 4."`
	Queue    int `key:"queue" default:"1024" range:"0..65536" doc:"How many more may wait. Past that, a call is rejected."`
}

// ForTests returns the settings with hashes that cost next to nothing, and
// that finish in the same order on every machine.
func (p Passwords) ForTests() Passwords {
	p.Memory, p.Passes, p.Parallel = 8<<10, 1, 1
	return p
}
