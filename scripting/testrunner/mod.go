package testrunner

import (
	"time"

	"knight/client"
)

// SayHello is for js/mod.js, which has checked what the test passed.
func (b *bot) SayHello(info client.ModInfo) (*mod, error) {
	inner, err := b.Hello(info)
	if err != nil {
		return nil, err
	}
	return &mod{Mod: inner, bot: b}, nil
}

// mod is a bot's client mod, with the methods that js/bridge.d.ts describes.
type mod struct {
	*client.Mod
	bot *bot
}

// BeginCall is StartCall with a timeout in milliseconds.
func (m *mod) BeginCall(name string, payload []byte, timeout int64) (uint32, error) {
	return m.StartCall(name, payload, time.Duration(timeout)*time.Millisecond)
}
