package keys

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// The fixtures hold these keys, which protect nothing.
func sample(kind Kind) Pair {
	b := map[Kind]byte{Server: 1, Client: 2, Issuer: 3}[kind]
	return FromSecret(kind, [Size]byte(bytes.Repeat([]byte{b}, Size)))
}

var annsToken = Token{Key: sample(Client).Public, Identity: "ann", Expires: time.Unix(2_000_000_000, 0)}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFilesOfVersion1(t *testing.T) {
	for _, kind := range []Kind{Server, Client, Issuer} {
		if got, err := Load("testdata/v1/"+string(kind)+".key", kind); err != nil || got != sample(kind) {
			t.Errorf("got %v, %v", got, err)
		}
	}
	signed, err := LoadToken("testdata/v1/ann.token")
	must(t, err)
	holder, issuers := annsToken.Key, []Public{sample(Issuer).Public}
	if got, err := Verify(signed, holder, issuers, annsToken.Expires.Add(-time.Nanosecond)); err != nil || got != annsToken {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Verify(signed, holder, issuers, annsToken.Expires); !errors.Is(err, ErrExpired) {
		t.Errorf("at its expiry: %v", err)
	}
}

func TestSaveIsPrivateAndNeverOverwrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.key")
	must(t, sample(Server).Save(path))
	if sample(Client).Save(path) == nil || SaveToken(path, nil) == nil {
		t.Error("the file was overwritten")
	}
	if got, err := Load(path, Server); err != nil || got != sample(Server) {
		t.Errorf("got %v, %v", got, err)
	}
	info, err := os.Stat(path)
	must(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
}

func TestEditedFiles(t *testing.T) {
	data, err := os.ReadFile("testdata/v1/server.key")
	must(t, err)
	good, secret := string(data), strings.Repeat("01", Size)
	edit := func(from, to string) string { return strings.ReplaceAll(good, from, to) }
	for _, c := range []struct{ text, want string }{
		{"\uFEFF" + edit("\n", "\r\n"), "<nil>"},
		{edit("version = 1", "version = 2"), "has version 2"},
		{edit(`"server"`, `"issuer"`), `its kind is "issuer"`},
		{edit(`"server"`, `"`+secret+`"`), "its kind is unknown"},
		{edit(secret, secret[2:]), "a.key:5: secret must be 64 hex digits"},
		{edit(secret, "0102"+secret[4:]), "damaged"},
		{edit(`secret = "`, `secret = `), "a.key:5: text needs quotes"},
		{edit(`secret = "`, `secret = “`), "a.key:5: the line has curly"},
		{good + good, "a.key:6: a name comes twice"},
		{good[:strings.Index(good, "secret =")], "the line secret = ... is missing"},
		{"-----BEGIN PRIVATE KEY-----\n" + secret, "for TLS or SSH"},
		{secret, "a.key:1: expected key = value"},
		{"", "not a key"},
	} {
		path := filepath.Join(t.TempDir(), "a.key")
		must(t, os.WriteFile(path, []byte(c.text), 0o600))
		key, err := Load(path, Server)
		if got := fmt.Sprint(err, key); !strings.Contains(got, c.want) || strings.Contains(got, secret[8:]) {
			t.Errorf("%q: got %s, want %q and no secret", c.text, got, c.want)
		}
	}
}

func TestSignRefusesBadIdentities(t *testing.T) {
	for _, identity := range []string{"", "a\nb", "\xff", strings.Repeat("é", 65)} {
		token := annsToken
		token.Identity = identity
		if _, err := token.Sign(sample(Issuer)); err == nil {
			t.Errorf("%q was signed", identity)
		}
	}
}

func FuzzVerify(f *testing.F) {
	signed, err := annsToken.Sign(sample(Issuer))
	must(f, err)
	for i := range signed {
		changed := bytes.Clone(signed)
		changed[i] ^= 1
		f.Add(changed)
		f.Add(signed[:i+1])
	}
	issuers := []Public{sample(Issuer).Public}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Verify(data, annsToken.Key, issuers, time.Unix(0, 0)); (err == nil) != bytes.Equal(data, signed) {
			t.Errorf("%x: %v", data, err)
		}
	})
}

func TestASecretInPlaceOfAPathIsNotRepeated(t *testing.T) {
	secret := strings.Repeat("5e", Size)
	for _, path := range []string{secret, filepath.Join(t.TempDir(), secret), `secret = "` + secret + `"`} {
		_, err := Load(path, Server)
		if err == nil || strings.Contains(err.Error(), secret) || !strings.Contains(err.Error(), "name of a file") {
			t.Errorf("got %v", err)
		}
	}
}
