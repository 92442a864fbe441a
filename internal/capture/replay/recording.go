// Package replay makes a bot send what a recorded player sent. The messages keep their bits
// and their times, except for ids that differ on the new server, passwords and code pages.
package replay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strings"
	"time"

	"knight/internal/capture/analyser"
	"knight/internal/modchan/schema"
	"knight/internal/samp/dump"
	"knight/internal/samp/geom"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/internal/text/codepage"
)

// maxSteps is about five hours of a player among ten others.
const maxSteps = 4_000_000

// Options say what to read of a file.
type Options struct {
	// Player is needed if the file has several.
	Player string
	// From and To are times in the file, as knightd inspect shows them. A To of 0 is the end.
	From, To time.Duration
	// Codepage is for a file that names none.
	Codepage *codepage.Page
	// Layouts are the gamemode's typed messages, which may have passwords.
	Layouts []*schema.Message
}

// Recording is one player's session.
type Recording struct {
	Name string
	DL   bool
	// Version and JoinData are those of the join, if that was recorded.
	Version  string
	JoinData []byte
	// ClientMod says that the player announced +knight-rpc, or else sent what only a mod sends.
	ClientMod bool
	// MidSession says that the replay begins after the join.
	MidSession bool
	// Prompts say what each hidden text answers: a dialog's title, a command, or the name of a message.
	Prompts []string
	// Notes tell what cannot be replayed.
	Notes []string

	page *codepage.Page
	// sawJoin says that the file shows all that the server told the player. self is their id, or -1.
	sawJoin bool
	self    int
	began   time.Duration
	steps   []step
}

// step is a message of the player, or else something that the server showed them.
type step struct {
	at    time.Duration
	sent  *message
	shown *entity
}

type message struct {
	protocol.Frame
	delivery analyser.Delivery
	// secret, if set, stands for the payload.
	secret *hiddenText
}

// reader gathers the entries of one connection.
type reader struct {
	*Recording
	options Options
	client  netip.AddrPort
	others  []string
	ended   bool
	dialog  string // the title of the last one
	// newest has the highest order so far of each channel and reliability.
	newest map[analyser.Delivery]uint16
	sealed int
}

// Read reads a recording, or a packet capture.
func Read(file io.Reader, o Options) (*Recording, error) {
	in, err := dump.Open(file)
	if err != nil {
		return nil, err
	}
	r := &reader{Recording: &Recording{page: o.Codepage, self: -1, began: o.From}, options: o, newest: map[analyser.Delivery]uint16{}}
	if h := in.Header; h != nil && h.Codepage != "" {
		r.page, err = codepage.Lookup(h.Codepage)
		if err != nil {
			return nil, err
		}
	}
	summary, err := analyser.Run(in, analyser.Options{Codepage: r.page, Layouts: o.Layouts}, r.add)
	if errors.Is(err, dump.ErrTruncated) {
		r.Notes = append(r.Notes, err.Error())
	} else if err != nil {
		return nil, err
	}
	if summary.Damaged > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%d lines or packets cannot be read; knightd inspect shows them", summary.Damaged))
	}
	if r.sealed > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%d messages are left out, because they are sealed, or may have a password and cannot be read", r.sealed))
	}
	if in.Header != nil {
		r.readHeader(in.Header)
	}
	r.MidSession = !r.sawJoin || slices.ContainsFunc(r.steps, func(s step) bool { return s.sent != nil && s.at < o.From })
	return r.Recording, r.check()
}

func (r *reader) readHeader(h *dump.Header) {
	for _, c := range h.Clients {
		if c.Address != r.client {
			continue
		}
		r.DL = r.DL || c.Protocol == dump.Protocol03DL
		if c.Player != nil {
			r.self = *c.Player
		}
	}
}

func (r *reader) check() error {
	switch others := strings.Join(r.others, ", "); {
	case r.options.Player == "" && len(r.others) > 0:
		return fmt.Errorf("it has several players, so choose one with the option player: %q, %s", r.Name, others)
	case !r.client.IsValid() && len(r.others) > 0:
		return fmt.Errorf("it has no player %q, only %s", r.options.Player, others)
	case !slices.ContainsFunc(r.steps, r.isReplayed):
		return errors.New("it has no message of the player to replay")
	}
	return nil
}

func (r *Recording) isReplayed(s step) bool { return s.sent != nil && s.at >= r.began }

// concerns reports whether an entry belongs to the player's first session in the file.
func (r *reader) concerns(e *analyser.Entry) bool {
	name, wanted := cmp.Or(e.Player, e.Client.String()), r.options.Player
	if !r.client.IsValid() && (wanted == "" || strings.EqualFold(wanted, name)) {
		r.client, r.Name = e.Client, e.Player
	}
	const maxListed = 20
	if e.Client != r.client && len(r.others) < maxListed && !slices.Contains(r.others, fmt.Sprintf("%q", name)) {
		r.others = append(r.others, fmt.Sprintf("%q", name))
	}
	return e.Client == r.client && !r.ended
}

func (r *reader) add(e *analyser.Entry) error {
	switch {
	case e.Kind == analyser.KindTransport && e.Client == r.client:
		r.ended = r.ended || e.Name == "OpenReply" // a new session from the same address
		return nil
	case e.Kind == analyser.KindTransport || e.Kind == analyser.KindQuery || e.Kind == analyser.KindDamaged:
		return nil
	case !r.concerns(e) || (r.options.To > 0 && e.Elapsed > r.options.To):
		return nil
	case len(r.steps) >= maxSteps:
		return fmt.Errorf("it has over %d messages; replay less of it with the option to", maxSteps)
	case e.ToServer:
		r.addSent(e)
	case e.Error == "":
		r.addShown(e)
	}
	return nil
}

func (r *reader) addShown(e *analyser.Entry) {
	switch m := e.Message.(type) {
	case *protocol.InitGame:
		if r.self < 0 && r.sawJoin {
			r.began = max(r.began, e.Elapsed)
			for i := range r.steps { // the bot cannot send before it is in the game
				r.steps[i].at = e.Elapsed
			}
		}
		r.self = int(m.Player)
	case *protocol.ShowDialog:
		r.dialog = m.Title
	}
	for _, shown := range entitiesIn(e.Message) {
		r.steps = append(r.steps, step{at: e.Elapsed, shown: &shown})
	}
}

func (r *reader) addSent(e *analyser.Entry) {
	if protocol.IsJoin(e.Frame.Kind) && len(r.steps) == 0 {
		r.readJoin(e)
		return
	}
	if e.Kind == analyser.KindMod && (e.Name == "ModSealed" || strings.HasPrefix(e.Name, "ModSecure")) {
		r.sealed++
		return
	}
	m := &message{Frame: e.Frame, delivery: *e.Delivery}
	m.Payload = bytes.Clone(m.Payload)
	if e.HasSecret() && !r.hideSecret(m, e) {
		r.sealed++
		return
	}
	r.ClientMod = r.ClientMod || (!r.sawJoin && link.ClassOf(m.Kind) != link.Stock)
	r.insert(step{at: e.Elapsed, sent: m})
}

func (r *reader) readJoin(e *analyser.Entry) {
	r.sawJoin = true
	if join, ok := e.Message.(*protocol.ClientJoin); ok {
		const proofSize = 4
		r.DL, r.JoinData = join.Version == protocol.Version03DL, join.Trailer[min(proofSize, len(join.Trailer)):]
		r.Version, r.ClientMod = strings.CutSuffix(join.ClientVersion, "+knight-rpc")
	}
}

// insert puts a message where the server handled it. The transport drops a sequenced message
// that comes late, and holds back the ordered ones that have overtaken a late one.
func (r *reader) insert(s step) {
	d := s.sent.delivery
	lane := analyser.Delivery{Reliability: d.Reliability, Channel: d.Channel}
	if d.Reliability == raknet.ReliableSequenced {
		lane.Reliability = raknet.UnreliableSequenced // the two count together
	}
	newest, known := r.newest[lane]
	late := known && int16(d.Order-newest) < 0
	switch {
	case !late || d.Reliability == raknet.Unreliable || d.Reliability == raknet.Reliable:
		r.newest[lane] = d.Order
		r.steps = append(r.steps, s)
	case d.Reliability == raknet.ReliableOrdered:
		r.insertLate(s)
	}
}

func (r *reader) insertLate(late step) {
	const lookBack = 4096
	d, start := late.sent.delivery, max(0, len(r.steps)-lookBack)
	kept, held := r.steps[:start], []step{late}
	for _, s := range r.steps[start:] {
		if s.sent != nil && s.sent.delivery.Reliability == d.Reliability && s.sent.delivery.Channel == d.Channel && int16(s.sent.delivery.Order-d.Order) > 0 {
			s.at = late.at
			held = append(held, s)
		} else {
			kept = append(kept, s)
		}
	}
	r.steps = append(kept, held...)
}

// Start is the state in which a replay finds the player.
type Start struct {
	// Spawned says that the player was in play, and Placed that Pos is known.
	Spawned, Placed bool
	Pos             geom.Vec3
}

// Start judges by the first messages of a replay that begins in mid-session.
func (r *Recording) Start() Start {
	if !r.MidSession {
		return Start{}
	}
	for _, s := range r.steps {
		if !r.isReplayed(s) {
			continue
		}
		m, whole := r.decode(s.sent.Frame)
		switch m.(type) {
		case *protocol.RequestClass, *protocol.RequestSpawn, *protocol.SpectatorSync:
			return Start{}
		case *protocol.Spawn:
			return Start{Spawned: true}
		}
		if pos, ok := positionIn(m); ok && whole {
			return Start{Spawned: true, Placed: true, Pos: pos}
		}
	}
	return Start{}
}

// decode returns nil for a message that is not stock. Unless it is whole, it has only
// the fields before the one that cannot be read.
func (r *Recording) decode(f protocol.Frame) (m protocol.Message, whole bool) {
	m = protocol.FromClient(f.Kind)
	if m == nil {
		return nil, false
	}
	return m, new(protocol.Codec).Decode(m, f, protocol.Dialect{DL: r.DL, Page: r.page}) == nil
}

func encode(m protocol.Message, d protocol.Dialect) protocol.Frame {
	var codec protocol.Codec
	f, _ := codec.Parse(codec.EncodeUncut(m, d)) // the codec can parse what it has encoded
	return f
}
