package mods

import (
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/mod/wire"
)

const sinkScript = `HandleBlob("sink", (id, offer) => offer.accept());`

func TestBlobUploadSpeed(t *testing.T) {
	const size, least = 4 << 20, 4 * 85
	for _, c := range []struct {
		ping   time.Duration
		secure bool
	}{{2 * time.Millisecond, false}, {100 * time.Millisecond, false}, {100 * time.Millisecond, true}} {
		r := newSecureRig(t, sinkScript)
		b := r.Join("Ann")
		mod := r.hello(b, "inv")
		if c.secure {
			r.expectHandshake(b, mod, r.as("ann"), "as ann")
		}
		r.Net.Conditions.Delay = c.ping / 2
		r.Net.Run(5 * time.Second)
		began := r.Net.Now()
		_, err := mod.StartBlob("sink", blobData(size), nil)
		harness.Must(t, err)
		r.Until("the blob's end", func() bool {
			for e := b.Poll(); e != nil; e = b.Poll() {
				if end, ok := e.(client.BlobEnded); ok {
					return end.Failure == nil
				}
			}
			return false
		})
		speed := size / 1024 / r.Net.Now().Sub(began).Seconds()
		refused := r.World.Players.Get(0).Conn.Stats().Refused
		t.Logf("%+v: %.0f KiB/s", c, speed)
		if speed < least || refused > 0 {
			t.Errorf("%+v: %.0f KiB/s, with %d messages refused", c, speed, refused)
		}
	}
}

// Each flood travels as the data of blobs does, while an accepted blob is under way.
func TestFloodThatLooksLikeABlobIsLimited(t *testing.T) {
	const seconds = 8
	piece := make([]byte, wire.MaxPiece)
	for name, c := range map[string]struct {
		count int
		frame func(i uint32) wire.Frame
	}{
		"no such blob":       {800, func(i uint32) wire.Frame { return &wire.Data{ID: 9, Offset: i * wire.MaxPiece, Bytes: piece} }},
		"the same piece":     {800, func(uint32) wire.Frame { return &wire.Data{ID: 1, Bytes: piece} }},
		"not accepted":       {800, func(i uint32) wire.Frame { return &wire.Data{ID: 2, Offset: i * wire.MaxPiece, Bytes: piece} }},
		"one byte at a time": {20_000, func(i uint32) wire.Frame { return &wire.Data{ID: 1, Offset: i, Bytes: piece[:1]} }},
		"empty pieces":       {20_000, func(uint32) wire.Frame { return &wire.Data{ID: 1} }},
		"padded pieces": {800, func(i uint32) wire.Frame {
			return padded{&wire.Data{ID: 1, Offset: i, Bytes: piece[:1]}, piece}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newChannelRig(t, sinkScript+`HandleBlob("ponder", () => new Promise(() => {}));`)
			for _, f := range []wire.Frame{&wire.Hello{Name: "raw"}, &wire.Offer{ID: 1, Name: "sink", Size: 16 << 20}, &wire.Offer{ID: 2, Name: "ponder", Size: 16 << 20}} {
				r.Do(r.bot.SendRPC(wire.RPC, wire.Append(nil, 1, f)))
			}
			for i := range uint32(c.count) {
				harness.Must(t, r.bot.SendRawRPC(client.RawRPC{ID: wire.RPC, Payload: wire.Append(nil, 1, c.frame(i)), Reliability: 3, Channel: 4}))
			}
			r.Net.Run(seconds * time.Second)
			limits, got := r.World.Config.Limits, r.Mods.Channel.Stats()
			const savedUp = 6
			if got.Received < 100 || got.Received > uint64(limits.MessagesPerSecond*(seconds+savedUp)) ||
				got.BytesReceived > uint64(limits.BytesPerSecond*(seconds+savedUp)) {
				t.Errorf("the server read %d frames with %d bytes", got.Received, got.BytesReceived)
			}
		})
	}
}

// padded is a frame with bytes after its last field, which a receiver ignores.
type padded struct {
	wire.Frame
	rest []byte
}

func (p padded) Code(c *wire.Coder) {
	p.Frame.Code(c)
	c.Rest(&p.rest)
}
