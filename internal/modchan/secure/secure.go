// Package secure is the server's end of the secure channel. It makes a handshake with a mod,
// learns who the player is, and from then on encrypts and decrypts their traffic.
package secure

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"knight/internal/config"
	"knight/internal/machine"
	"knight/internal/machine/event"
	"knight/internal/machine/timer"
	"knight/internal/modchan"
	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/world/customrpc"
	"knight/internal/world/order"
	"knight/internal/world/player"
	"knight/rpc"
)

// Identity is empty for a player who has proved none.
type Identity string

// Channel has the sessions of all players. A session ends when its token expires, but its keys
// last as long as the connection, so that the player's traffic stays encrypted.
type Channel struct {
	// Secured is raised after each handshake, and when a secure player is back
	// from a restart.
	Secured event.List[func(*player.Player, Identity)]
	// Expired is raised after a session has ended with its token, and when a
	// player whose session has ended is back from a restart.
	Expired event.List[func(p *player.Player, identity string)]
	// PlainChanged is raised when the secure mod has said which custom RPCs are its own.
	PlainChanged event.List[func(*player.Player)]

	timers, background *timer.Queue

	mods      *modchan.Channel
	rpcs      *customrpc.RPCs
	random    io.Reader
	log       *slog.Logger
	perMinute int

	key     *keys.Pair // nil while the channel is off
	issuers []keys.Public
	peers   player.Table[peer]

	sealed        wire.Sealed // scratch, like the rest
	coder         wire.Coder
	frame, opened []byte
}

type peer struct {
	tries   *rate.Limiter
	attempt *attempt // nil unless a handshake is under way

	session *seal.Session
	mod     *modchan.Mod // the latest under the name that made the handshake
	holder  keys.Public
	// plain are the custom RPCs that the mod has left to the player's other mods.
	plain []uint8

	// identity and expires are those of the latest token, also once it has expired.
	identity                  string
	expires                   time.Time
	expiryTimer, announcement *timer.Timer
}

// New returns a channel that refuses handshakes until it has a key. Of the two
// queues, only background runs while a gamemode loads.
func New(env machine.Env, players *player.Roster, mods *modchan.Channel, rpcs *customrpc.RPCs, timers, background *timer.Queue,
	settings config.Mods, log *slog.Logger,
) *Channel {
	c := &Channel{
		timers: timers, background: background,
		mods: mods, rpcs: rpcs, random: keys.Random{Rand: env.Rand()}, log: log,
		perMinute: settings.HandshakesPerMinute, peers: player.NewLastingTable[peer](players),
	}
	modchan.Handle(mods, c.open)
	modchan.Handle(mods, c.proof)
	modchan.Handle(mods, c.takePlain)
	// The frame inside a sealed one counts against the usual budgets, so the outer one does not.
	modchan.HandlePaced(mods, c.receive)
	mods.Sealer, rpcs.Sealer = c, c
	players.Entered.ListenAt(order.AnnounceSecure, func(p *player.Player) {
		if p.Secure {
			c.announce(p)
		} else if p.Sealed {
			c.announceExpiry(p)
		}
	})
	players.Gone.ListenAt(order.StopExpiryTimer, func(p *player.Player, _ player.Reason) {
		if p.Sealed {
			c.peers.Of(p).expiryTimer.Stop()
		}
	})
	mods.Started.Listen(func(m *modchan.Mod) {
		if c.Covers(m) {
			c.peers.Of(m.Player).mod = m
		}
	})
	mods.Started.Listen(c.tellIfExpired)
	return c
}

// Load reads the keys that the settings name, if they name any.
func (c *Channel) Load(settings config.Secure) error {
	issuers, err := keys.ParseList(settings.Issuers)
	switch {
	case err != nil:
		return err
	case settings.KeyFile == "" && len(issuers) > 0:
		return errors.New("secure.issuers needs secure.key_file; knightd keygen makes one")
	case settings.KeyFile == "":
		return nil
	}
	key, err := keys.Load(settings.KeyFile, keys.Server)
	if err != nil {
		return fmt.Errorf("secure.key_file: %w", err)
	}
	c.Use(key, issuers...)
	c.log.Info("secure channel on", "public_key", key.Public.String(), "issuers", len(issuers))
	return nil
}

// Use sets the server's key, and the issuers whose tokens it trusts.
func (c *Channel) Use(key keys.Pair, issuers ...keys.Public) {
	c.key, c.issuers = &key, issuers
	c.opened = make([]byte, 0, rpc.MaxPayload+64)
}

func (c *Channel) announce(p *player.Player) {
	for fn := range c.Secured.All() {
		fn(p, Identity(p.Identity))
	}
}
