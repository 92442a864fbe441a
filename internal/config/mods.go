package config

// Mods is the [mods] section. Each part of the mod channel adds its fields.
type Mods struct {
	PerPlayer      int `key:"per_player" default:"8" range:"1..64" doc:"How many mods of one player may have said hello."`
	BytesPerSecond int `key:"bytes_per_second" default:"64KiB" kind:"size" range:"0.." doc:"How much the mods of one player may send on the channel each second, with six seconds' worth as a burst. Past that, frames are dropped. The data of blobs is paced instead. 0 lifts the limit."`

	HandshakesPerMinute int `key:"handshakes_per_minute" default:"6" range:"1..600" doc:"How many secure handshakes one player may start in a minute."`

	Streams          int `key:"streams" default:"4096" range:"0..65000" doc:"How many mod streams there may be in all."`
	StreamsPerPlayer int `key:"streams_per_player" default:"16" range:"0..65000" doc:"How many mod streams one player may own."`
}
