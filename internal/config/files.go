package config

// Files is the [files] section.
type Files struct {
	MaxSize int `key:"max_size" default:"16MiB" kind:"size" range:"0..1GiB" doc:"The largest file that is read or written, and the most that the names of one listing may take."`
	Queue   int `key:"queue" default:"4096" range:"1..16384" doc:"How many calls may be unfinished. Past that, a call is rejected."`
	Memory  int `key:"memory" default:"64MiB" kind:"size" range:"0.." doc:"How much the unfinished writes may hold together."`
}
