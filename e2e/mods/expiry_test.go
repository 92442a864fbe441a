package mods

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

const expiryScript = `
globalThis.seen = [];
globalThis.take = () => seen.splice(0);
OnPlayerSecure((id, identity) => { seen.push("secure " + identity); });
OnPlayerTokenExpire((id, identity) => { seen.push("expired " + identity + " " + IsPlayerSecure(id)); });
HandleCustomRPC(200, (rpc) => { seen.push("vault " + rpc.identity); }, { secure: true });
HandleCustomRPC(202, (rpc) => { seen.push("open " + rpc.identity + " " + rpc.secure); });
HandleModCall("vault", () => { seen.push("vault call"); }, { secure: true });
HandleModCall("open", (id, payload, call) => { seen.push("open call " + call.identity); return payload; });
HandleBlob("vault", () => { seen.push("vault blob"); }, { secure: true });
DefineModStream("vault", { secure: true });
`

type expiryRig struct {
	*harness.Harness
	t                   *testing.T
	server, issuer, own keys.Pair
	ann                 *harness.Bot
	mod                 *client.Mod
}

// newExpiryRig has Ann secure, with a token that lasts for life.
func newExpiryRig(t *testing.T, script string, life time.Duration) *expiryRig {
	r := &expiryRig{
		Harness: harness.New(t, script, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 1 }), t: t,
		server: keys.FromSecret(keys.Server, [32]byte{1: 1}), issuer: keys.FromSecret(keys.Issuer, [32]byte{1: 2}),
		own: keys.FromSecret(keys.Client, [32]byte{1: 3}),
	}
	r.Mods.Secure.Use(r.server, r.issuer.Public)
	r.ann = r.Join("Ann")
	var err error
	r.mod, err = r.ann.Hello(client.ModInfo{Name: "inv"})
	r.Do(err)
	r.handshake("ann", life)
	r.expectEvents("client.Secured{ann}")
	r.Expect("take().pop()", `"secure ann"`)
	return r
}

// handshake sends no token if identity is empty.
func (r *expiryRig) handshake(identity string, life time.Duration) {
	c := client.Credentials{ServerKey: r.server.Public[:], SecretKey: r.own.Secret[:]}
	if identity != "" {
		var err error
		c.Token, err = keys.Token{Key: r.own.Public, Identity: identity, Expires: r.Net.Now().Add(life)}.Sign(r.issuer)
		harness.Must(r.t, err)
	}
	r.Do(r.mod.Secure(c))
}

func (r *expiryRig) expectEvents(want ...string) {
	r.t.Helper()
	var got []string
	for e := r.ann.Poll(); e != nil; e = r.ann.Poll() {
		switch e := e.(type) {
		case client.Secured, client.SecureFailed, client.SecureExpired:
			got = append(got, fmt.Sprintf("%T%v", e, e))
		case client.RPC:
			got = append(got, fmt.Sprintf("%d %s sealed=%v", e.ID, e.Payload, e.Secure))
		}
	}
	harness.Equal(r.t, got, want...)
}

func TestSessionEndsAtItsTokensExpiry(t *testing.T) {
	r := newExpiryRig(t, expiryScript, 5*time.Second)
	expiry := r.Mods.Secure.Expiry(r.World.Players.Get(0))
	r.Net.Run(expiry.Sub(r.Net.Now()) - 200*time.Millisecond)
	r.Do(r.ann.SendRPC(200, nil))
	r.Expect("take()", `["vault ann"]`)
	r.Net.Run(200 * time.Millisecond)
	r.expectEvents("client.SecureExpired{}")
	r.Expect("[take(), GetPlayerIdentity(0), GetPlayerTokenExpiry(0)]", fmt.Sprintf(`[["expired ann false"],null,%d]`, expiry.UnixMilli()))
	past, cancel := context.WithCancel(t.Context())
	cancel()
	if identity, err := r.ann.WaitSecure(past); identity != "" || !errors.Is(err, client.ErrNotSecure) {
		t.Errorf("the bot takes itself for %q, %v", identity, err)
	}

	// Secure handlers refuse Ann. Other traffic goes on, and is still sealed.
	r.ann.Forget()
	r.Do(r.ann.SendRPC(200, nil))
	r.Do(r.ann.SendRPC(202, nil))
	for _, name := range []string{"vault", "open"} {
		_, err := r.mod.StartCall(name, []byte("private"), time.Second)
		r.Do(err)
	}
	_, err := r.mod.StartBlob("vault", []byte{1}, nil)
	r.Do(err)
	plainCall := wire.Append(nil, 0, &wire.Call{ID: 99, Name: "open"})
	r.Do(r.ann.SendRaw(protocol.AppendRPC(nil, wire.RPC, plainCall, 8*len(plainCall))))
	r.Expect(`globalThis.text = new TextEncoder().encode("private");
		for (const send of [CallMod, SendBlob]) send(0, "vault", text, { secure: true }).catch((e) => seen.push(e.code));
		[SendCustomRPC(0, 201, text, { secure: true }), SendCustomRPC(0, 203, text)]`, "[0,1]")
	r.Expect("take()", `["open null false","open call null","not_secure","not_secure"]`)
	r.expectEvents("203 private sealed=true")
	for _, f := range r.ann.Frames() {
		if bytes.Contains(f.Payload, []byte("private")) {
			t.Errorf("%v came in the clear", f.Kind)
		}
	}

	r.handshake("ann", 0)
	r.handshake("bob", time.Hour)
	r.handshake("", 0)
	r.handshake("ann", time.Hour)
	r.expectEvents("client.SecureFailed{token_expired}", "client.SecureFailed{identity_changed}", "client.SecureFailed{identity_changed}", "client.Secured{ann}")
	r.Do(r.ann.SendRPC(200, nil))
	r.Expect("take()", `["secure ann","vault ann"]`)
}

func TestRenewingEarlyLeavesNoGap(t *testing.T) {
	r := newExpiryRig(t, expiryScript, 3*time.Second)
	r.handshake("ann", 70*time.Second) // longer than one wait of the timer
	r.Net.Run(68 * time.Second)
	r.expectEvents("client.Secured{ann}")
	r.Expect("take()", `["secure ann"]`)
	r.Net.Run(3 * time.Second)
	r.expectEvents("client.SecureExpired{}")
}

func TestExpiryClosesSecureStreams(t *testing.T) {
	r := newExpiryRig(t, expiryScript, 3*time.Second)
	r.Do(r.mod.WatchStreams("vault"))
	r.Do(r.mod.StartStream(10, "vault", []byte{1}))
	r.Expect(`StartModStream("vault", [2]), GetModStreams().length`, "2")
	seen := []int{len(r.mod.Streams())}
	r.Net.Run(3 * time.Second)
	seen = append(seen, len(r.mod.Streams()))
	r.Expect("GetModStreams().length", "1")
	r.handshake("ann", time.Hour)
	r.Net.Run(2 * time.Second)
	harness.Equal(t, append(seen, len(r.mod.Streams())), 2, 0, 1)
}

func TestExpiryDuringALoad(t *testing.T) {
	const slow = expiryScript + `system.start(async () => {
		await new Promise((resolve) => setTimeout(resolve, 3000));
		seen.push("loaded " + GetPlayers().some(IsPlayerSecure));
	});`
	for name, load := range map[string]func(*expiryRig){
		"reload":  func(r *expiryRig) { r.Reload() },
		"restart": func(r *expiryRig) { r.Console("gmx") },
	} {
		t.Run(name, func(t *testing.T) {
			r := newExpiryRig(t, slow, 2*time.Second)
			load(r)
			r.Net.Run(20 * time.Second)
			r.Expect("take()", `["loaded false","expired ann false"]`)
			r.expectEvents("client.SecureExpired{}")
		})
	}
}

func TestExpiryDoesNotAffectTheNextPlayerWithTheID(t *testing.T) {
	r := newExpiryRig(t, expiryScript, 20*time.Second)
	r.ann.Close()
	r.Net.Run(10 * time.Second)
	r.ann = r.Join("Bob")
	var err error
	r.mod, err = r.ann.Hello(client.ModInfo{Name: "inv"})
	r.Do(err)
	r.handshake("", 0)
	r.Net.Run(15 * time.Second)
	r.Expect("[take(), IsPlayerSecure(0)]", `[["secure null"],true]`)
}
