package mods

import (
	"context"
	"crypto/rand"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/modchan"
	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// secureScript echoes sealed packets on 200, reliably, and on 202, unreliably.
const secureScript = `
globalThis.seen = [];
globalThis.secured = system.state("secured", () => ({ list: [] })).list;
OnPlayerSecure((id, identity) => { secured.push([id, identity]); });
const limits = { max_size: 65535, rate_limit: 0 };
HandleCustomRPC(200, (rpc) => {
  seen.push([rpc.identity, rpc.bits]);
  SendCustomRPC(rpc.playerid, 201, rpc.payload);
}, { ...limits, secure: true });
HandleCustomRPC(202, (rpc) => SendCustomRPC(rpc.playerid, 203, rpc.payload, { reliable: false }), { ...limits, secure: true });
HandleCustomRPC(204, (rpc) => { seen.push([rpc.identity, rpc.secure]); });
`

type secureRig struct {
	*harness.Harness
	t                   *testing.T
	server, issuer, ann keys.Pair
}

func newSecureRig(t *testing.T, script string, options ...harness.Option) *secureRig {
	r := &secureRig{
		Harness: harness.New(t, script, options...), t: t,
		server: keys.FromSecret(keys.Server, [32]byte{1: 1}),
		issuer: keys.FromSecret(keys.Issuer, [32]byte{1: 2}),
		ann:    keys.FromSecret(keys.Client, [32]byte{1: 3}),
	}
	r.Mods.Secure.Use(r.server, keys.FromSecret(keys.Issuer, [32]byte{1: 4}).Public, r.issuer.Public)
	return r
}

// as returns credentials for Ann's key that last an hour.
func (r *secureRig) as(identity string) client.Credentials {
	return client.Credentials{ServerKey: r.server.Public[:], SecretKey: r.ann.Secret[:], Token: r.token(identity, r.issuer, time.Hour)}
}

func (r *secureRig) token(identity string, issuer keys.Pair, life time.Duration) []byte {
	token, err := keys.Token{Key: r.ann.Public, Identity: identity, Expires: r.Net.Now().Add(life)}.Sign(issuer)
	harness.Must(r.t, err)
	return token
}

func (r *secureRig) hello(b *harness.Bot, name string) *client.Mod {
	r.t.Helper()
	mod, err := b.Hello(client.ModInfo{Name: name})
	harness.Must(r.t, err)
	past, cancel := context.WithCancel(context.Background())
	cancel()
	r.Until("the welcome", func() bool { return mod.Wait(past) == nil })
	return mod
}

// handshake returns the outcome: "as IDENTITY", or the reason of a failure.
func (r *secureRig) handshake(b *harness.Bot, mod *client.Mod, c client.Credentials) (outcome string) {
	r.t.Helper()
	harness.Must(r.t, mod.Secure(c))
	r.Until("the handshake", func() bool {
		for e := b.Poll(); e != nil; e = b.Poll() {
			switch e := e.(type) {
			case client.Secured:
				outcome = "as " + e.Identity
			case client.SecureFailed:
				outcome = e.Reason
			}
		}
		return outcome != ""
	})
	return outcome
}

func (r *secureRig) expectHandshake(b *harness.Bot, mod *client.Mod, c client.Credentials, want string) {
	r.t.Helper()
	if got := r.handshake(b, mod, c); got != want {
		r.t.Fatalf("the handshake ended with %q, want %q", got, want)
	}
}

func (r *secureRig) joinAnn() (*harness.Bot, *client.Mod) {
	r.t.Helper()
	b := r.Join("Ann")
	mod := r.hello(b, "inv")
	r.expectHandshake(b, mod, r.as("ann"), "as ann")
	return b, mod
}

func (r *secureRig) expectDrops(why modchan.Reason, want uint64) {
	r.t.Helper()
	if got := r.Mods.Channel.Stats().Dropped; got[why] != want {
		r.t.Errorf("want %d drops as %s, got %v", want, why, got)
	}
}

// plain sends an RPC in the clear, whatever the bot's session.
func (r *secureRig) plain(b *harness.Bot, id uint8, payload []byte) {
	r.t.Helper()
	r.Do(b.SendRaw(protocol.AppendRPC(nil, id, payload, 8*len(payload))))
}

// exchange sends a frame by hand, and returns the first that the server answers with.
func (r *secureRig) exchange(b *harness.Bot, frame []byte) (answer []byte) {
	r.t.Helper()
	b.Forget()
	r.plain(b, wire.RPC, frame)
	for _, f := range b.Frames() {
		if f.Kind.RPC && f.Kind.ID == wire.RPC && answer == nil {
			answer = f.Payload
		}
	}
	return answer
}

// handshakeByHand returns Ann's session for slot 0, and the two frames that made it.
func (r *secureRig) handshakeByHand(b *harness.Bot) (session *seal.Session, open, proof []byte) {
	r.t.Helper()
	return r.handshakeWith(b, nil)
}

// handshakeWith is handshakeByHand with terms. If the open is refused, it returns only that answer.
func (r *secureRig) handshakeWith(b *harness.Bot, terms []byte) (session *seal.Session, open, proof []byte) {
	r.t.Helper()
	binding := seal.Binding{Challenge: r.World.Players.Get(b.ID()).Conn.Token(), Player: uint16(b.ID()), Mod: "inv"}
	handshake, message, err := seal.Open(binding, r.ann, r.server.Public, terms, rand.Reader)
	harness.Must(r.t, err)
	open = wire.Append(nil, 0, &wire.SecureOpen{Message: message})
	var reply wire.SecureReply
	answer := r.exchange(b, open)
	if wire.Op(answer[0]) != reply.Op() {
		return nil, answer, nil
	}
	harness.Must(r.t, wire.Decode(answer, &reply))
	session, message, err = handshake.Prove(reply.Message, r.as("ann").Token)
	harness.Must(r.t, err)
	proof = wire.Append(nil, 0, &wire.SecureProof{Message: message})
	r.exchange(b, proof)
	return session, open, proof
}

func sealFrame(s *seal.Session, how protocol.Delivery, id uint8, bits int, payload ...byte) []byte {
	var f wire.Sealed
	s.Seal(&f, seal.RPC{ID: id, Payload: payload, Bits: bits}, how)
	return wire.Append(nil, 0, &f)
}

// secureRPCs takes the bot's unread events, and returns the custom RPCs among them.
func secureRPCs(b *harness.Bot) (all []client.RPC) {
	for e := b.Poll(); e != nil; e = b.Poll() {
		if packet, ok := e.(client.RPC); ok {
			all = append(all, packet)
		}
	}
	return all
}
