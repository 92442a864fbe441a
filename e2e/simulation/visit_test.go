package simulation

import (
	"fmt"
	"log/slog"
	"net/netip"
	"strings"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

// visit is one bot's connection, with all that both ends have said about it.
type visit struct {
	*harness.Bot
	g    *game
	name string
	// crashed is a bot that stopped without a word.
	quit, crashed bool
	// quitQuickly is within the 3 s for which a bot waits for its acks.
	quitQuickly bool
	quitAt      time.Time

	wire     wire
	session  session
	delivery delivery
	mod      mod
	// expectedView is what the gamemode says that the bot should see.
	expectedView string
	// drove has the vehicles that the player has moved, whether or not the server allowed it.
	drove map[string]bool
}

// arrive connects a new bot. The seats share two addresses, and a visit may
// come from the port of the one before, once that one's datagrams have arrived:
// nothing in a datagram tells which connection it is for.
func (g *game) arrive(seat int) *visit {
	addr := netip.AddrPortFrom(netip.AddrFrom4([4]byte{198, 18, 0, byte(seat % 2)}), uint16(50000+len(g.visits)))
	if last := g.seats[seat]; last != nil && g.conditions.idle(g, last.Machine.Addr()) && g.chance(0.9) {
		addr = last.Machine.Addr()
		last.Machine.Detach()
		g.tally["reconnects from the same port"]++
	}
	return g.connect(addr, fmt.Sprint("Bot", len(g.visits)))
}

func (g *game) connect(addr netip.AddrPort, name string) *visit {
	v := &visit{g: g, name: name, drove: map[string]bool{}}
	complain := func(r *slog.Record) bool {
		// What was sent before a secure handshake may arrive after it.
		if !strings.Contains(r.Message, "should have been sealed") {
			g.failf("%s: %s", name, text(r))
		}
		return false
	}
	options := client.Options{Name: name, ClientMod: true, DL: g.chance(0.3), Log: slog.New(listener{slog.DiscardHandler, complain})}
	v.Bot, v.wire = g.ConnectFrom(addr, options), newWire(options.DL)
	g.visits, g.byName[name] = append(g.visits, v), v
	return v
}

func (v *visit) over() bool { return v.crashed || v.Err() != nil }

func (v *visit) leave() {
	if v.g.chance(0.3) {
		v.crashed = true
		v.Machine.Detach()
	} else {
		for range 3 {
			v.sendReliable(4)
		}
		v.quit, v.quitAt = true, v.g.Net.Now()
		v.Close()
	}
}

// act ignores errors, since most actions make no sense much of the time.
func (v *visit) act() {
	g := v.g
	// While the game is paused, the bot leaves a full inbox behind.
	if !v.quit && v.name != longSession && (g.chance(0.004) || (g.World.Paused() && g.chance(0.03))) {
		v.leave()
	}
	if v.over() || v.ID() < 0 {
		return
	}
	v.sendRPCs()
	v.useMod()
	spot := client.Vec3{X: float32(g.random.IntN(30)), Y: float32(g.random.IntN(30)), Z: 3}
	switch g.random.IntN(50) {
	case 0, 1, 2, 3, 4, 5, 6, 7:
		_ = v.Spawn(g.random.IntN(5) / 4)
	case 8:
		pos := v.startMoving()
		_ = v.MoveTo(client.Vec3{X: pos.X + spot.X/10, Y: pos.Y + spot.Y/10, Z: 3}, 0)
	case 9:
		spot.X += float32(g.random.IntN(5) / 4 * 1000)
		v.startMoving()
		_ = v.Teleport(spot)
	case 10, 11:
		_ = v.EnterVehicle(1+g.random.IntN(3), g.random.IntN(2))
	case 12:
		_ = v.ExitVehicle()
	case 13:
		_ = v.AnswerDialog(true, 0, "")
	case 14:
		_ = v.Say("hello")
	case 15:
		_ = v.Shoot(g.random.IntN(seats))
	}
}

func (v *visit) startMoving() (from client.Vec3) {
	self := v.View().Self
	if self.Vehicle != 0 && self.Seat == 0 {
		v.drove[fmt.Sprint(self.Vehicle)] = true
	}
	return self.Pos
}

// read goes through what has come since the last time.
func (v *visit) read() {
	if err := v.wire.check(v.Bot); err != nil {
		v.g.failf("%s %v", v.name, err)
	}
	if v.wire.restarts > v.delivery.restarts {
		v.restarted()
	}
	for e := v.Poll(); e != nil; e = v.Poll() {
		if packet, ok := e.(client.RPC); ok {
			v.received(packet)
		} else {
			v.modEvent(e)
		}
	}
	v.quitQuickly = v.quitQuickly || (v.quit && v.over() && v.g.Net.Now().Sub(v.quitAt) < 3*time.Second)
	if !v.over() && !v.quit && v.Unacknowledged() == 0 {
		v.delivery.acked = len(v.delivery.sent)
	}
}

// rest brings the bot into the state in which views are compared, alive and
// standing still, and reports whether it is there.
func (v *visit) rest() bool {
	if v.quit || v.RequestScores() != nil {
		return false
	}
	self := v.View().Self
	if !self.Spawned {
		_ = v.Spawn(0)
	}
	return self.Spawned && !self.Moving && v.Unacknowledged() < 1000 && len(v.mod.open) == 0
}
