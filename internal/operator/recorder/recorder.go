// Package recorder writes the datagrams of chosen players to files, for
// knightd inspect. While nobody is chosen, a datagram costs it one comparison.
package recorder

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"
	"time"

	"knight/internal/machine"
	"knight/internal/machine/timer"
	"knight/internal/machine/work"
	"knight/internal/operator/console"
	"knight/internal/world"
	"knight/internal/world/player"
)

const (
	flushEvery = time.Second
	// linger keeps a recording open for the disconnect message and its acks.
	linger = 3 * time.Second
)

// Recorder stands between a server and its socket.
type Recorder struct {
	// Env is the real one. The server must send through the Recorder.
	machine.Env
	world *world.World

	// targets are the players who are recorded, or will be when they join.
	targets    []*target
	handshakes handshakes
	ticker     *timer.Timer
	// unclosed counts the files that are still being written.
	unclosed int
	onClosed []func()
}

type target struct {
	name  string
	limit int
	// The rest is unset until the player has joined.
	player *player.Player
	addr   netip.AddrPort
	file   *file
	leftAt time.Time
}

// New returns a recorder that does nothing before [Recorder.Serve].
func New(env machine.Env) *Recorder { return &Recorder{Env: env} }

// ReportPanic passes one on to the real Env.
func (r *Recorder) ReportPanic(caught *work.PanicError) { work.Report(r.Env, caught) }

// Serve gives the console its command.
func (r *Recorder) Serve(w *world.World, commands *console.Console) {
	r.world = w
	w.Players.Arriving.Listen(func(p *player.Player, _ string, _ int) { r.arriving(p) })
	commands.Register(console.Command{
		Name: "recordtraffic", Args: "[PLAYER [MIB|off]]", Run: r.command,
		Help: "Records a player's datagrams for knightd inspect, or lists the recordings.",
	})
}

// Send implements [machine.Env].
func (r *Recorder) Send(to netip.AddrPort, datagram []byte) {
	if len(r.targets) > 0 {
		r.note(to, timedDatagram{r.Now(), false, datagram})
	}
	r.Env.Send(to, datagram)
}

// Received must see a datagram before the transport unscrambles it in place.
func (r *Recorder) Received(at time.Time, from netip.AddrPort, datagram []byte) {
	if len(r.targets) > 0 {
		r.note(from, timedDatagram{at, true, datagram})
	}
}

// timedDatagram is a datagram on its way in or out.
type timedDatagram struct {
	at       time.Time
	toServer bool
	data     []byte
}

func (r *Recorder) note(addr netip.AddrPort, p timedDatagram) {
	if slices.ContainsFunc(r.targets, (*target).waiting) {
		r.handshakes.note(addr, p)
	}
	// Backwards, because a target may be removed.
	for i := len(r.targets) - 1; i >= 0; i-- {
		if o := r.targets[i]; o.addr == addr {
			cause := o.file.add(p)
			if cause != "" {
				r.end(o, cause)
			}
		}
	}
}

func (o *target) waiting() bool { return o.file == nil }

func (r *Recorder) arriving(p *player.Player) {
	past := r.handshakes.take(p.Addr())
	for _, o := range r.targets {
		if o.waiting() && strings.EqualFold(o.name, p.Name) {
			r.begin(o, p, past)
			return
		}
	}
}

func (r *Recorder) begin(o *target, p *player.Player, past []timedDatagram) {
	w, started := r.world, r.Now()
	if len(past) > 0 {
		started = past[0].at
	}
	server := w.Config.Server
	port := cmp.Or(uint16(server.PublicPort), r.Addr().Port())
	o.name, o.player, o.addr = p.Name, p, p.Addr()
	o.file = newFile(r.Env, server.DataDir, header(p, netip.AddrPortFrom(r.Addr().Addr(), port), started, w.Players.Get(p.ID) == p), o.limit)
	o.file.closed = func(err error) { r.closed(o, err) }
	r.unclosed++
	for _, earlier := range past {
		o.file.add(earlier) // a handshake is far below any limit
	}
	o.file.flush()
	w.Log.Info("recording traffic", "name", p.Name, "address", o.addr)
	if !r.ticker.Pending() {
		r.ticker = w.Background.Every(flushEvery, r.tick)
	}
	r.tidy()
}

func (r *Recorder) tick() {
	for _, o := range slices.Clone(r.targets) {
		switch {
		case o.waiting():
			continue
		case !o.player.Leaving():
		case o.leftAt.IsZero():
			o.leftAt = r.Now()
		case r.Now().Sub(o.leftAt) >= linger:
			r.end(o, "the player left")
		}
		o.file.flush()
	}
}

func (r *Recorder) end(o *target, cause string) {
	r.targets = slices.DeleteFunc(r.targets, func(other *target) bool { return other == o })
	r.tidy()
	if !o.waiting() {
		o.file.close(cause)
	}
}

// tidy frees what no target needs any more.
func (r *Recorder) tidy() {
	if !slices.ContainsFunc(r.targets, (*target).waiting) {
		r.handshakes = handshakes{}
	}
	if len(r.targets) == 0 {
		r.ticker.Stop()
	}
}

func (r *Recorder) closed(o *target, err error) {
	if err != nil {
		r.end(o, "")
		r.world.Log.Error("cannot write a recording", "name", o.name, "error", err)
	} else {
		r.world.Log.Info("recording saved", "name", o.name, "file", o.file.disk.path, "bytes", o.file.size, "cause", o.file.cause)
	}
	r.unclosed--
	if r.unclosed == 0 {
		r.tellClosed()
	}
}

// Close ends all recordings, and calls done once they are on the disk.
func (r *Recorder) Close(done func()) {
	for len(r.targets) > 0 {
		r.end(r.targets[0], "the server stopped")
	}
	r.onClosed = append(r.onClosed, done)
	if r.unclosed == 0 {
		r.tellClosed()
	}
}

func (r *Recorder) tellClosed() {
	waiting := r.onClosed
	r.onClosed = nil
	for _, done := range waiting {
		done()
	}
}
