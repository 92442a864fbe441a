package seal

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

func secret(b byte) []byte       { return bytes.Repeat([]byte{b}, keys.Size) }
func ephemeral(b byte) io.Reader { return bytes.NewReader(secret(b)) }

var (
	serverKey = keys.FromSecret(keys.Server, [keys.Size]byte(secret(1)))
	clientKey = keys.FromSecret(keys.Client, [keys.Size]byte(secret(2)))
	issuerKey = keys.FromSecret(keys.Issuer, [keys.Size]byte(secret(3)))
	binding   = Binding{Challenge: 0x11223344, Player: 7, Mod: "inv"}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runHandshake returns both sessions, and the three messages.
func runHandshake(t testing.TB, token []byte) (client, server *Session, open, reply, proof []byte) {
	initiator, open, err := Open(binding, clientKey, serverKey.Public, nil, ephemeral(4))
	must(t, err)
	responder, reply, err := Reply(binding, serverKey, open, ephemeral(5))
	must(t, err)
	client, proof, err = initiator.Prove(reply, token)
	must(t, err)
	server, holder, shown, err := responder.Check(proof)
	must(t, err)
	if holder != clientKey.Public || !bytes.Equal(shown, token) {
		t.Fatalf("the server saw the key %v and the token %x", holder, shown)
	}
	return client, server, open, reply, proof
}

func sealed(s *Session, how protocol.Delivery, id uint8, payload ...byte) *wire.Sealed {
	f := new(wire.Sealed)
	s.Seal(f, RPC{id, payload, 8 * len(payload)}, how)
	return f
}

func TestVectorsOfTheManual(t *testing.T) {
	token, err := keys.Token{Key: clientKey.Public, Identity: "ann", Expires: time.Unix(2_000_000_000, 0)}.Sign(issuerKey)
	must(t, err)
	client, server, open, reply, proof := runHandshake(t, token)
	frame := func(f wire.Frame) []byte { return wire.Append(nil, 0, f) }
	plain := wire.SecurePlain{IDs: []uint8{201}}
	terms := wire.Terms{Hello: wire.HelloDigest(wire.Append(nil, wire.NoMod, &wire.Hello{Name: "inv"})), Restarted: true, SecurePlain: plain}
	_, openTerms, err := Open(binding, clientKey, serverKey.Public, terms.Bytes(), ephemeral(4))
	must(t, err)
	ours := map[string][]byte{
		"terms": terms.Bytes(), "open-terms": frame(&wire.SecureOpen{Message: openTerms}), "plain": frame(&plain),
		"server-key": serverKey.Public[:], "client-key": clientKey.Public[:], "issuer-key": issuerKey.Public[:], "token": token,
		"open":       frame(&wire.SecureOpen{Message: open}),
		"reply":      frame(&wire.SecureReply{Message: reply}),
		"proof":      frame(&wire.SecureProof{Message: proof}),
		"accept":     frame(sealed(server, protocol.Essential, wire.RPC, frame(&wire.SecureAccept{Identity: "ann"})...)),
		"first":      frame(sealed(client, protocol.Ordered, 200, 0x2a)),
		"second":     frame(sealed(client, protocol.Ordered, 200, 0x2a)),
		"unreliable": frame(sealed(client, protocol.Unreliable, 200, 0x2a)),
		"refusal":    frame(&wire.SecureRefusal{Reason: "token_expired"}),
	}
	page, err := os.ReadFile("../../../../docs/reference/details/wire-secure.md")
	must(t, err)
	_, table, _ := strings.Cut(string(page), "## Test vectors")
	rows := regexp.MustCompile("(?m)^\\| `(.+?)` \\|.*\\| `([0-9a-f ]+)` \\|$").FindAllStringSubmatch(table, -1)
	if len(rows) != len(ours) {
		t.Errorf("the page has %d vectors, want %d", len(rows), len(ours))
	}
	for _, row := range rows {
		if got, want := hex.EncodeToString(ours[row[1]]), strings.ReplaceAll(row[2], " ", ""); got != want {
			t.Errorf("%s\n got %s\nwant %s", row[1], got, want)
		}
	}
}

func TestEveryPartOfTheBindingCounts(t *testing.T) {
	_, _, open, _, _ := runHandshake(t, nil)
	for _, other := range []Binding{{1, 7, "inv"}, {0x11223344, 8, "inv"}, {0x11223344, 7, "hud"}} {
		if _, _, err := Reply(other, serverKey, open, ephemeral(5)); err == nil {
			t.Errorf("%v was answered", other)
		}
	}
}

func TestLanesDoNotOutdateEachOther(t *testing.T) {
	client, server, _, _, _ := runHandshake(t, nil)
	ordered, bulk, late := sealed(client, protocol.Ordered, 200), sealed(client, protocol.Bulk, 200), sealed(client, protocol.Unreliable, 200)
	client.sent[laneOf(protocol.Unreliable)] = 1 << 40
	ahead := sealed(client, protocol.Unreliable, 200)
	for i, c := range []struct {
		frame *wire.Sealed
		want  error
	}{
		{ahead, nil}, {bulk, nil}, {ordered, nil},
		{late, ErrReplayed}, {ahead, ErrReplayed}, {bulk, ErrReplayed}, {ordered, ErrReplayed},
		{sealed(server, protocol.Ordered, 200), ErrTampered}, // its own, reflected
	} {
		if _, err := server.Open(nil, c.frame); !errors.Is(err, c.want) {
			t.Errorf("frame %d: got %v, want %v", i, err, c.want)
		}
	}
}

func TestSpareBitsAreCleared(t *testing.T) {
	client, server, _, _, _ := runHandshake(t, nil)
	var f wire.Sealed
	client.Seal(&f, RPC{200, []byte{0xff, 0xff}, 11}, protocol.Ordered)
	if r, err := server.Open(nil, &f); err != nil || r.Bits != 11 || !bytes.Equal(r.Payload, []byte{0xff, 0xe0}) {
		t.Errorf("got %v, %v", r, err)
	}
}

// A client with a session can seal anything at all.
func FuzzOpen(f *testing.F) {
	client, server, _, _, _ := runHandshake(f, nil)
	for _, plain := range []string{"", "\xc8\x08\x00\x00\x00*", "\xc8\x09\x00\x00\x00*", "\xc8\xff\xff\xff\xff", "\xc8\x00\x00\x00\x00*"} {
		f.Add(uint64(0), []byte(plain))
	}
	f.Fuzz(func(t *testing.T, nonce uint64, plain []byte) {
		receiver := *server
		frame := &wire.Sealed{Nonce: nonce, Ciphertext: client.out.Encrypt(nil, nonce, nil, plain)}
		if r, err := receiver.Open(nil, frame); err == nil && (r.Bits+7)/8 != len(r.Payload) {
			t.Errorf("%d bits in %d bytes", r.Bits, len(r.Payload))
		}
		if _, err := receiver.Open(nil, frame); !errors.Is(err, ErrReplayed) {
			t.Errorf("the second time: %v", err)
		}
	})
}

func FuzzHandshake(f *testing.F) {
	_, _, open, _, proof := runHandshake(f, nil)
	f.Add(open, proof[:40])
	f.Add(make([]byte, len(open)), proof)
	f.Fuzz(func(t *testing.T, first, third []byte) {
		responder, _, err := Reply(binding, serverKey, first, ephemeral(6))
		if err != nil {
			return
		}
		if _, _, _, err := responder.Check(third); err == nil {
			t.Error("a proof for another reply was accepted")
		}
	})
}

func BenchmarkSealAndOpen(b *testing.B) {
	client, server, _, _, _ := runHandshake(b, nil)
	var f wire.Sealed
	payload, buffer := make([]byte, 64), make([]byte, 128)
	b.ReportAllocs()
	for b.Loop() {
		client.Seal(&f, RPC{200, payload, 8 * len(payload)}, protocol.Ordered)
		_, err := server.Open(buffer, &f)
		must(b, err)
	}
}
