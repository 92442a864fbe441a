package simulation

import (
	"bytes"
	"time"

	"knight/client"
)

// mod is a bot's part in calls, blobs and streams. Each call and upload must end
// once, and what comes back must be what the bot sent.
type mod struct {
	*client.Mod
	open map[exchange][]byte
}

type exchange struct {
	blob bool
	id   uint32
}

// photo returns bytes that depend only on the size.
func photo(size int) []byte { return noise[size%251:][:size] }

func (v *visit) useMod() {
	g, m := v.g, &v.mod
	if m.Mod == nil || g.chance(0.002) { // as when the mod is loaded again
		if fresh, err := v.Hello(client.ModInfo{Name: "simulation"}); err == nil {
			m.Mod = fresh
		}
		return
	}
	state := noise[g.random.IntN(1000):][:g.random.IntN(33)]
	switch g.random.IntN(60) {
	case 0:
		for range 1 + g.random.IntN(3)/2*2 {
			id, err := m.StartBlob("photo", photo(g.random.IntN([]int{2000, 2000, 2000, 9000, 9000, 80_000}[g.random.IntN(6)])), []byte{1})
			m.began(exchange{true, id}, nil, err)
		}
	case 1:
		for range 1 + g.random.IntN(4) {
			id, err := m.StartCall("echo", state, 5*time.Second)
			m.began(exchange{false, id}, state, err)
		}
	case 2, 3, 4:
		_ = m.StartStream(uint16(10+g.random.IntN(4)), []string{"voice", "cart"}[g.random.IntN(2)], state)
	}
	for _, s := range m.Streams() {
		if !s.Mine {
			continue
		}
		switch n := g.random.IntN(50); {
		case n < 12:
			_ = m.WriteStream(s.Name, state)
		case n < 16:
			_ = m.TransferStream(s.Name, []int{0, 1, 2, 3, client.ServerOwner}[g.random.IntN(5)])
		case n < 20:
			_ = []func(string) error{m.PauseStream, m.ResumeStream, m.ResumeStream, m.StopStream}[n%4](s.Name)
		}
	}
}

func (m *mod) began(e exchange, payload []byte, err error) {
	if m.open == nil {
		m.open = map[exchange][]byte{}
	}
	if err == nil {
		m.open[e] = payload
	}
}

func (v *visit) ended(e exchange) (payload []byte) {
	payload, open := v.mod.open[e]
	delete(v.mod.open, e)
	if !open {
		v.g.failf("%+v of %s ended twice", e, v.name)
	}
	return payload
}

func (v *visit) modEvent(e client.Event) {
	g := v.g
	switch e := e.(type) {
	case client.ModReady:
		_ = e.Mod.WatchStreams("voice", "cart")
		if g.chance(0.15) && v.name != longSession {
			_ = e.Mod.Secure(client.Credentials{ServerKey: serverKey.Public[:]})
		}
	case client.Secured:
		g.tally["secure handshakes"]++
	case client.CallReceived:
		_ = e.Mod.Answer(e.ID, e.Payload)
	case client.CallEnded:
		if sent := v.ended(exchange{false, e.ID}); e.Failure == nil && !bytes.Equal(e.Result, sent) {
			g.failf("a call of %s got the answer to another", v.name)
		}
	case client.BlobOffered:
		_ = e.Mod.AcceptBlob(e.ID)
	case client.BlobEnded:
		if !e.Incoming {
			v.ended(exchange{true, e.ID})
		} else if e.Failure == nil {
			g.tally["blobs there and back"]++
			if !bytes.Equal(e.Data, photo(len(e.Data))) {
				g.failf("%s got a blob back with other bytes than it had sent", v.name)
			}
		}
	case client.StreamData:
		g.tally["states of streams"]++
	}
}
