package mods

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

func TestSecureRefusesBadCredentials(t *testing.T) {
	r := newSecureRig(t, secureScript)
	stranger := keys.FromSecret(keys.Client, [32]byte{1: 9})
	for i, c := range []struct {
		spoil func(*client.Credentials)
		want  string
	}{
		{func(c *client.Credentials) {
			c.Token = r.token("ann", keys.FromSecret(keys.Issuer, [32]byte{9}), time.Hour)
		}, "token_untrusted"},
		{func(c *client.Credentials) { c.Token = bytes.Replace(c.Token, []byte("ann"), []byte("bob"), 1) }, "token_untrusted"},
		{func(c *client.Credentials) { c.Token = r.token("ann", r.issuer, 0) }, "token_expired"},
		{func(c *client.Credentials) { c.SecretKey = stranger.Secret[:] }, "token_wrong_key"},
		{func(c *client.Credentials) { c.Token[0] = 2 }, "token_malformed"},
		{func(c *client.Credentials) { c.ServerKey = stranger.Public[:] }, "bad_handshake"},
	} {
		b, credentials := r.Join(fmt.Sprint("Bot", i)), r.as("ann")
		c.spoil(&credentials)
		r.expectHandshake(b, r.hello(b, "inv"), credentials, c.want)
		r.Expect(fmt.Sprintf("[IsPlayerSecure(%d), GetPlayerIdentity(%[1]d), GetPlayerTokenExpiry(%[1]d), secured]", b.ID()), "[false,null,null,[]]")
	}
	r.expectDrops("token_untrusted", 2)
}

func TestSecureNeedsAServerKey(t *testing.T) {
	r := &secureRig{Harness: harness.New(t, ""), t: t, server: keys.FromSecret(keys.Server, [32]byte{})}
	b := r.Join("Ann")
	r.expectHandshake(b, r.hello(b, "inv"), client.Credentials{ServerKey: r.server.Public[:]}, "no_server_key")
}

func TestSecureReplayedHandshakeEstablishesNothing(t *testing.T) {
	r := newSecureRig(t, secureScript)
	ann, eve := r.Join("Ann"), r.Join("Eve")
	r.hello(ann, "inv")
	r.hello(eve, "inv")
	session, open, proof := r.handshakeByHand(ann)
	for i, c := range []struct {
		bot   *harness.Bot
		frame []byte
		want  wire.Op
	}{
		{eve, open, wire.OpSecureRefusal}, {eve, proof, wire.OpSecureRefusal},
		{ann, proof, wire.OpSecureRefusal}, {ann, open, wire.OpSecureReply}, {ann, proof, wire.OpSecureRefusal},
	} {
		if got := r.exchange(c.bot, c.frame); len(got) == 0 || wire.Op(got[0]) != c.want {
			t.Errorf("replay %d was answered with %x", i, got)
		}
	}
	packet := sealFrame(session, protocol.Ordered, 200, 0)
	r.exchange(eve, packet)
	r.expectDrops("no_session", 1)
	r.exchange(ann, packet)
	r.Expect("[secured, seen]", `[[[0,"ann"]],[["ann",0]]]`)
}

func TestSecureSessionChangesOnlyForItsHolder(t *testing.T) {
	r := newSecureRig(t, secureScript, func(s *harness.Setup) { s.Config.Mods.HandshakesPerMinute = 7 })
	b, guest := r.Join("Ann"), r.as("ann")
	mod := r.hello(b, "inv")
	guest.Token = nil
	r.expectHandshake(b, mod, guest, "as ")
	r.Do(b.SendRPC(200, nil))
	r.expectHandshake(b, mod, client.Credentials{ServerKey: guest.ServerKey}, "key_changed")
	r.expectHandshake(b, mod, r.as("ann"), "as ann")
	r.expectHandshake(b, mod, r.as("bob"), "identity_changed")
	r.expectHandshake(b, mod, guest, "identity_changed")
	r.expectHandshake(b, r.hello(b, "hud"), r.as("ann"), "other_mod")
	r.Do(b.SendRPC(200, nil))

	mod = r.hello(b, "inv") // as a reloaded script does
	r.expectHandshake(b, mod, r.as("ann"), "as ann")
	r.expectHandshake(b, mod, r.as("ann"), "as ann")
	r.expectHandshake(b, mod, r.as("ann"), "rate_limit")
	r.Net.Run(10 * time.Second)
	r.expectHandshake(b, mod, r.as("ann"), "as ann")
	r.Do(b.SendRPC(200, nil))
	r.Expect("[secured.length, seen]", `[5,[[null,0],["ann",0],["ann",0]]]`)
}

func TestSecureSessionOutlastsReloadAndRestart(t *testing.T) {
	r := newSecureRig(t, secureScript)
	b, _ := r.joinAnn()
	r.Reload()
	r.Do(b.SendRPC(200, nil))
	r.Expect("[secured, seen]", `[[[0,"ann"]],[["ann",0]]]`)

	r.Console("gmx") // which empties the state
	r.Net.Run(20 * time.Second)
	r.Do(b.SendRPC(200, []byte{1}))
	r.Expect("[secured, seen]", `[[[0,"ann"]],[["ann",8]]]`)
}

func TestSecureSessionOutlastsItsModsGoodbye(t *testing.T) {
	r := newSecureRig(t, secureScript+`HandleModCall("who", (id, _, call) => { seen.push([call.mod, call.identity]) });`)
	b, inv := r.joinAnn()
	r.Do(inv.Close())
	r.Do(b.SendRPC(200, nil))
	for _, name := range []string{"hud", "inv"} {
		_, err := r.hello(b, name).StartCall("who", nil, time.Second)
		r.Do(err)
		r.Do(b.SendRPC(200, nil))
	}
	r.Expect("seen", `[["ann",0],["hud",null],["ann",0],["inv","ann"],["ann",0]]`)
	if echoes := len(secureRPCs(b)); echoes != 3 {
		t.Errorf("%d of 3 echoes came", echoes)
	}
}

func TestSecureSessionEndsWithItsConnection(t *testing.T) {
	r := newSecureRig(t, secureScript, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 1 })
	ann, _ := r.joinAnn()
	ann.Close()
	r.Net.Run(5 * time.Second)
	bob := r.Join("Bob")
	r.Expect("[IsPlayerSecure(0), GetPlayerIdentity(0), GetPlayerTokenExpiry(0)]", "[false,null,null]")
	r.expectHandshake(bob, r.hello(bob, "other"), client.Credentials{ServerKey: r.server.Public[:]}, "as ")
}

func TestSecureHandshakeSurvivesLoss(t *testing.T) {
	r := newSecureRig(t, secureScript)
	// Each of the first datagrams in turn is lost, and then many at random.
	for lost := range 12 {
		r.Net.Conditions, r.Net.Tap = sim.Conditions{}, nil
		b := r.Join(fmt.Sprint("Bot", lost))
		mod := r.hello(b, "inv")
		r.Settle()
		count := 0
		r.Net.Tap = func(from, to netip.AddrPort, _ []byte) bool {
			if from != b.Machine.Addr() && to != b.Machine.Addr() {
				return true
			}
			count++
			return count != lost+1
		}
		if lost >= 6 {
			r.Net.Conditions = sim.Conditions{Loss: 0.3, Duplicate: 0.2, Jitter: 80 * time.Millisecond}
		}
		r.expectHandshake(b, mod, r.as("ann"), "as ann")
	}
	r.Expect("secured.length", "12")
}

func TestSecureBotSendsNothingPlainWhileItShakesHands(t *testing.T) {
	r := newSecureRig(t, secureScript)
	b := r.Join("Ann")
	harness.Must(t, r.hello(b, "inv").Secure(r.as("ann")))
	if err := b.SendRPC(204, nil); !errors.Is(err, client.ErrSecuring) {
		t.Errorf("got %v", err)
	}
}

func TestSecureModStartsNothingPlainWhileItShakesHands(t *testing.T) {
	r := newSecureRig(t, secureScript)
	mod := r.hello(r.Join("Ann"), "inv")
	harness.Must(t, mod.Secure(r.as("ann")))
	_, call := mod.StartCall("pin", []byte{1}, time.Second)
	_, blob := mod.StartBlob("photo", nil, []byte{1})
	for i, err := range []error{call, blob, mod.StartStream(10, "car", []byte{1}), mod.WriteStream("1:10", []byte{1})} {
		if !errors.Is(err, client.ErrSecuring) {
			t.Errorf("act %d gave %v", i, err)
		}
	}
}

func TestSecureShakesHandsWithAnotherNoiseLibrary(t *testing.T) {
	modules, err := filepath.Abs("../../.ci/node_modules")
	harness.Must(t, err)
	_, noNode := exec.LookPath("node")
	_, noPackage := os.Stat(filepath.Join(modules, "noise-handshake"))
	if err := errors.Join(noNode, noPackage); err != nil {
		const advice = "this test needs Node.js and the packages that .ci/run tools installs: %v"
		if os.Getenv("CI") == "true" {
			t.Fatalf(advice, err)
		}
		t.Skipf(advice, err)
	}
	const script = "testdata/noise-peer.cjs"
	_, err = os.Stat(script) // for the test cache
	harness.Must(t, err)

	r := newSecureRig(t, secureScript)
	b := r.Join("Ann")
	r.hello(b, "inv")
	r.Settle()
	peer := exec.CommandContext(t.Context(), "node", script, r.server.Public.String(), hex.EncodeToString(r.issuer.Secret[:]),
		fmt.Sprint(r.World.Players.Get(0).Conn.Token()), "0", fmt.Sprint(r.Net.Now().Unix()+60))
	peer.Env, peer.Stderr = append(os.Environ(), "NODE_PATH="+modules), t.Output()
	answers, err := peer.StdinPipe()
	harness.Must(t, err)
	frames, err := peer.StdoutPipe()
	harness.Must(t, err)
	harness.Must(t, peer.Start())
	for lines := bufio.NewScanner(frames); lines.Scan(); {
		frame, err := hex.DecodeString(lines.Text())
		harness.Must(t, err)
		fmt.Fprintf(answers, "%x\n", r.exchange(b, frame))
	}
	harness.Must(t, peer.Wait())
	r.Expect("seen", `[["añn",8],["añn",3216],["añn",40]]`)
}
