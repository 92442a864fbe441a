package config

import "time"

// HTTP is the [http] section.
type HTTP struct {
	Timeout  time.Duration `key:"timeout" default:"30s" range:"10ms..1h" doc:"How long a fetch may take, from the call to the last byte."`
	MaxSize  int           `key:"max_size" default:"8MiB" kind:"size" range:"0..1GiB" doc:"The largest response, once it is decompressed."`
	Parallel int           `key:"parallel" default:"16" range:"1..1024" doc:"How many requests are under way at once."`
	Queue    int           `key:"queue" default:"1024" range:"0..65536" doc:"How many more may wait. Past that, a fetch is rejected."`
	Memory   int           `key:"memory" default:"64MiB" kind:"size" range:"0.." doc:"How much the unfinished requests may hold together."`
}
