package config

import "time"

// Mods is the [mods] section.
type Mods struct {
	PerPlayer      int           `key:"per_player" default:"8" range:"1..64" doc:"How many mods of one player may have said hello."`
	BytesPerSecond int           `key:"bytes_per_second" default:"64KiB" kind:"size" range:"0.." doc:"How much the mods of one player may send on the channel each second, with six seconds' worth as a burst. Past that, frames are dropped. The data of blobs is paced instead. 0 turns the limit off."`
	CallsInFlight  int           `key:"calls_in_flight" default:"32" range:"1..1024" doc:"How many calls from one player may be unanswered, and as many to them."`
	CallTimeout    time.Duration `key:"call_timeout" default:"30s" range:"100ms.." doc:"How long the gamemode may take to answer a call, and how long it waits for a mod unless it says otherwise."`
	BlobSize       int           `key:"blob_size" default:"16MiB" kind:"size" range:"0..1GiB" doc:"The largest blob, in either direction."`
	BlobsInFlight  int           `key:"blobs_in_flight" default:"4" range:"1..64" doc:"How many blobs from one player may be under way, and as many to them."`
	BlobMemory     int           `key:"blob_memory" default:"256MiB" kind:"size" range:"0.." doc:"How much the blobs under way may hold, for all players together. Equal blobs to several players count once."`
	StallTimeout   time.Duration `key:"stall_timeout" default:"30s" range:"1s.." doc:"How long a blob may go unaccepted, or without moving."`

	HandshakesPerMinute int `key:"handshakes_per_minute" default:"6" range:"1..600" doc:"How many secure handshakes one player may start in a minute."`

	Streams          int `key:"streams" default:"4096" range:"0..65000" doc:"How many mod streams there may be in all."`
	StreamsPerPlayer int `key:"streams_per_player" default:"16" range:"0..65000" doc:"How many mod streams one player may own."`
}
